// Level.h
class Level : public Scene {
public:
    CREATE_FUNC(Level);
    bool init() override;
    void update(float dt) override;
    bool onTouchBegan(Touch* touch, Event* event);
private:
    void addEnemy(float dt);
    Hud* _hud = nullptr;
    Vector<Enemy*> _enemies;
    int _wave = 0;
};

// Level.cpp
bool Level::init() {
    if (!Scene::init()) return false;
    _hud = Hud::create();
    addChild(_hud, 10);

    auto listener = EventListenerTouchOneByOne::create();
    listener->onTouchBegan = CC_CALLBACK_2(Level::onTouchBegan, this);
    _eventDispatcher->addEventListenerWithSceneGraphPriority(listener, this);

    schedule(CC_SCHEDULE_SELECTOR(Level::addEnemy), 2);
    scheduleUpdate();
    return true;
}

void Level::addEnemy(float dt) {
    _wave++;
    auto enemy = Enemy::create(_wave);
    enemy->setPosition(Vec2(60 * (_wave % 7 + 1), getContentSize().height));
    addChild(enemy);
    _enemies.pushBack(enemy);
}

void Level::update(float dt) {
    for (auto enemy : _enemies) {
        enemy->setPositionY(enemy->getPositionY() - 40 * dt);
        if (enemy->getPositionY() < 0) {
            Director::getInstance()->replaceScene(Level::create());
            return;
        }
    }
}

bool Level::onTouchBegan(Touch* touch, Event* event) {
    auto point = convertToNodeSpace(touch->getLocation());
    for (auto enemy : _enemies) {
        if (enemy->getBoundingBox().containsPoint(point)) {
            enemy->hit(1);
            if (enemy->getHealth() <= 0) {
                _hud->addScore(enemy->reward());
                _enemies.eraseObject(enemy);
            }
            return true;
        }
    }
    return false;
}
