/* Holding rc-core objects from C99 or C++11. There is nothing to link but your Rust library.
 *
 * - A null object is a no-op everywhere.
 * - An object or a pool may be used only on the thread that made it.
 * - A panic in a destructor is printed, the teardown finishes, and the call returns.
 * - Misuse that would free memory still in use prints its cause and aborts.
 */
#ifndef RC_CORE_H
#define RC_CORE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rc_object rc_object;

/* One Rust library's copy of rc-core. `rc_core::export_runtime!(name)` exports
 * `const rc_runtime *name(void)`. Call the functions below, not these fields. */
typedef struct rc_runtime {
    void (*retain)(rc_object *);
    void (*release)(rc_object *);
    void (*autorelease)(rc_object *);
    uint32_t (*count)(const rc_object *);
    const char *(*class_name)(const rc_object *);
    uint64_t (*pool_push)(void);
    void (*pool_pop)(uint64_t);
} rc_runtime;

typedef struct rc_class {
    const rc_runtime *runtime;
} rc_class;

/* Only the start of an object: never copy, embed or free one. */
struct rc_object {
    const rc_class *cls;
#ifdef __cplusplus
    /* The members of cocos2d::Ref, so that CC_SAFE_RETAIN and its kin work unchanged. */
    inline void retain();
    inline void release();
    inline rc_object *autorelease();
    inline unsigned int getReferenceCount() const;
    unsigned int retainCount() const { return getReferenceCount(); }

    rc_object(const rc_object &) = delete;
    rc_object &operator=(const rc_object &) = delete;
    ~rc_object() = delete; /* CC_SAFE_DELETE does not compile. */
#endif
};

/* An open pool. Pass it by value. */
typedef struct rc_pool {
    const rc_runtime *runtime;
    uint64_t ticket;
} rc_pool;

/* Adds one to the count, and returns the object. */
static inline rc_object *rc_retain(rc_object *object) {
    if (object) object->cls->runtime->retain(object);
    return object;
}

/* Gives up one count. The last one destroys the object. */
static inline void rc_release(rc_object *object) {
    if (object) object->cls->runtime->release(object);
}

/* Hands one count to the innermost pool of the object's own library. One must be open. */
static inline rc_object *rc_autorelease(rc_object *object) {
    if (object) object->cls->runtime->autorelease(object);
    return object;
}

/* The count, or 0 for null. */
static inline uint32_t rc_count(const rc_object *object) {
    return object ? object->cls->runtime->count(object) : 0;
}

/* The class's name as static UTF-8, or "" for null. */
static inline const char *rc_class_name(const rc_object *object) {
    return object ? object->cls->runtime->class_name(object) : "";
}

/* Opens a pool in one library. Its Rust code joins the pool with `with_pool`. */
static inline rc_pool rc_pool_push(const rc_runtime *runtime) {
    rc_pool pool;
    pool.runtime = runtime;
    pool.ticket = runtime ? runtime->pool_push() : 0;
    return pool;
}

/* Drains and closes a pool. It must be the innermost, and no Rust caller may be using it. */
static inline void rc_pool_pop(rc_pool pool) {
    if (pool.runtime) pool.runtime->pool_pop(pool.ticket);
}

#ifdef __cplusplus
}

inline void rc_object::retain() { cls->runtime->retain(this); }
inline void rc_object::release() { cls->runtime->release(this); }
inline rc_object *rc_object::autorelease() { return cls->runtime->autorelease(this), this; }
inline unsigned int rc_object::getReferenceCount() const { return cls->runtime->count(this); }
#endif

#endif
