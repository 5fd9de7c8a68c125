// Owning wrappers over rc_core.h, for C++11.
#ifndef RC_CORE_HPP
#define RC_CORE_HPP

#include "rc_core.h"

#include <utility>

namespace rc {

// Owns one count of an object, or is null.
class Ptr {
public:
    Ptr() noexcept = default;
    Ptr(std::nullptr_t) noexcept {}

    // Takes over a count, such as the one from Rust's `into_raw`.
    static Ptr adopt(rc_object *object) noexcept { return Ptr(object); }
    // Retains an object that is only lent, such as one from `as_raw`.
    static Ptr retain(rc_object *object) noexcept { return Ptr(rc_retain(object)); }

    Ptr(const Ptr &other) noexcept : object_(rc_retain(other.object_)) {}
    Ptr(Ptr &&other) noexcept : object_(other.detach()) {}
    ~Ptr() { rc_release(object_); }

    // Stores the new object before it releases the old one.
    Ptr &operator=(Ptr other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }

    void reset() noexcept { *this = Ptr(); }

    // Gives the count to the caller, for Rust's `from_raw`.
    rc_object *detach() noexcept {
        rc_object *object = object_;
        object_ = nullptr;
        return object;
    }

    rc_object *get() const noexcept { return object_; }
    rc_object *operator->() const noexcept { return object_; }
    explicit operator bool() const noexcept { return object_ != nullptr; }
    friend bool operator==(const Ptr &a, const Ptr &b) noexcept { return a.object_ == b.object_; }
    friend bool operator!=(const Ptr &a, const Ptr &b) noexcept { return !(a == b); }

private:
    explicit Ptr(rc_object *object) noexcept : object_(object) {}

    rc_object *object_ = nullptr;
};

// Opens a pool, and drains it at the end of the scope.
class PoolScope {
public:
    explicit PoolScope(const rc_runtime *runtime) noexcept : pool_(rc_pool_push(runtime)) {}
    ~PoolScope() { rc_pool_pop(pool_); }

    PoolScope(const PoolScope &) = delete;
    PoolScope &operator=(const PoolScope &) = delete;

private:
    rc_pool pool_;
};

}  // namespace rc

#endif
