// Hud.h
class Hud : public Layer {
public:
    CREATE_FUNC(Hud);
    bool init() override;
    void addScore(int points);
private:
    void onPause(Ref* sender);
    LabelTTF* _label = nullptr;
    int _score = 0;
};

// Hud.cpp
bool Hud::init() {
    if (!Layer::init()) return false;
    auto size = Director::getInstance()->getWinSize();

    _label = LabelTTF::create("Score: 0", "Arial", 24);
    _label->setAnchorPoint(Vec2(0, 1));
    _label->setPosition(Vec2(10, size.height - 10));
    addChild(_label);

    auto pause = MenuItemImage::create("pause.png", "pause_down.png", CC_CALLBACK_1(Hud::onPause, this));
    pause->setPosition(Vec2(size.width - 30, size.height - 30));
    auto menu = Menu::create(pause, nullptr);
    menu->setPosition(Vec2::ZERO);
    addChild(menu, 1);
    return true;
}

void Hud::addScore(int points) {
    _score += points;
    _label->setString(StringUtils::format("Score: %d", _score));
    _label->runAction(Sequence::create(ScaleTo::create(0.1f, 1.2f), ScaleTo::create(0.1f, 1), nullptr));
}

void Hud::onPause(Ref* sender) {
    auto director = Director::getInstance();
    if (director->isPaused()) {
        director->resume();
    } else {
        director->pause();
    }
}
