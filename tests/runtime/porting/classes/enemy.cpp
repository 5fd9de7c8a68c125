// Enemy.h
class Enemy : public Sprite {
public:
    static Enemy* create(int health);
    virtual int reward() const { return 10; }
    void hit(int damage);
    CC_SYNTHESIZE_READONLY(int, _health, Health);
private:
    bool initWithHealth(int health);
};

// Enemy.cpp
Enemy* Enemy::create(int health) {
    auto enemy = new Enemy();
    if (enemy->initWithHealth(health)) {
        enemy->autorelease();
        return enemy;
    }
    delete enemy;
    return nullptr;
}

bool Enemy::initWithHealth(int health) {
    if (!initWithSpriteFrameName("enemy.png")) return false;
    _health = health;
    auto sway = EaseSineInOut::create(MoveBy::create(0.5f, Vec2(20, 0)));
    runAction(RepeatForever::create(Sequence::create(sway, sway->reverse(), nullptr)));
    return true;
}

void Enemy::hit(int damage) {
    _health -= damage;
    if (_health > 0) {
        runAction(Blink::create(0.3f, 3));
    } else {
        stopAllActions();
        runAction(Sequence::create(FadeOut::create(0.25f), RemoveSelf::create(), nullptr));
    }
}
