// A Vulkan driver that passes everything on to Mesa's software one, but loses its devices as a real GPU can.
//
// LOSE_AT names a function. Its LOSE_AFTER-th call on a device fails, and that device stays lost.
// LOSE_DEVICES says how many devices that happens to. With AS_HARDWARE set, it calls itself a discrete GPU.
// If DISPATCHES names a file, a line is added to it for each submission, with the workgroups that it dispatched.
// If HOLD_SHADERS names a file, no compute shader is compiled while that is there.
//
// Every argument here is a pointer or a whole number, so it needs no Vulkan header.

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEVICE_LOST = -4, DISCRETE_GPU = 2, DEVICE_TYPE_WORD = 4 };

typedef void (*Function)(void);
typedef Function (*Finder)(void *, const char *);
typedef uint64_t Word;
typedef int32_t (*Call)(Word, Word, Word, Word, Word, Word);

static long devices, calls, lost;
static uint64_t workgroups;

static void *from_mesa(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

static long number(const char *variable) {
    return getenv(variable) ? atol(getenv(variable)) : 0;
}

static int fails(const char *name) {
    const char *chosen = getenv("LOSE_AT");
    if (chosen && !strcmp(chosen, name) && devices <= number("LOSE_DEVICES") && ++calls >= number("LOSE_AFTER")) {
        lost = 1;
    }
    return lost;
}

static void note_submission(void) {
    FILE *log = workgroups && getenv("DISPATCHES") ? fopen(getenv("DISPATCHES"), "a") : NULL;
    if (log) {
        fprintf(log, "%llu\n", (unsigned long long)workgroups);
        fclose(log);
    }
    workgroups = 0;
}

// A wait is done even when it fails, since Mesa's threads may still be using what is about to be freed.
#define FLAKY(name, always, before)                                             \
    static Call real_##name;                                                    \
    static int32_t own_##name(Word a, Word b, Word c, Word d, Word e, Word f) { \
        before;                                                                 \
        if (!fails(#name)) return real_##name(a, b, c, d, e, f);                \
        if (always) real_##name(a, b, c, d, e, f);                              \
        return DEVICE_LOST;                                                     \
    }

FLAKY(vkQueueSubmit, 0, note_submission())
FLAKY(vkAcquireNextImageKHR, 0, )
FLAKY(vkQueuePresentKHR, 0, )
FLAKY(vkCreateSwapchainKHR, 0, )
FLAKY(vkWaitForFences, 0, )
FLAKY(vkWaitSemaphores, 0, )
FLAKY(vkGetFenceStatus, 0, )
FLAKY(vkGetSemaphoreCounterValue, 0, )
FLAKY(vkQueueWaitIdle, 1, )
FLAKY(vkDeviceWaitIdle, 1, )

static Call real_vkCreateDevice;
static int32_t own_vkCreateDevice(Word a, Word b, Word c, Word d) {
    devices++;
    calls = lost = 0;
    return real_vkCreateDevice(a, b, c, d, 0, 0);
}

static Call real_vkCmdDispatch;
static void own_vkCmdDispatch(Word buffer, uint32_t x, uint32_t y, uint32_t z) {
    workgroups += (uint64_t)x * y * z;
    real_vkCmdDispatch(buffer, x, y, z, 0, 0);
}

static Call real_vkCreateComputePipelines;
static int32_t own_vkCreateComputePipelines(Word a, Word b, Word c, Word d, Word e, Word f) {
    // wgpu compiles some of its own as it opens a device, on the program's first thread.
    static _Thread_local int is_first_thread;
    static int has_first_thread;
    is_first_thread |= !has_first_thread;
    has_first_thread = 1;
    while (!is_first_thread && getenv("HOLD_SHADERS") && access(getenv("HOLD_SHADERS"), F_OK) == 0) usleep(10000);
    return real_vkCreateComputePipelines(a, b, c, d, e, f);
}

static Call real_vkGetPhysicalDeviceProperties;
static void own_vkGetPhysicalDeviceProperties(Word device, uint32_t *properties) {
    real_vkGetPhysicalDeviceProperties(device, (Word)properties, 0, 0, 0, 0);
    if (getenv("AS_HARDWARE")) properties[DEVICE_TYPE_WORD] = DISCRETE_GPU;
}

static Function wrapped(const char *name, Function real);

static Call real_vkGetDeviceProcAddr;
static Function own_vkGetDeviceProcAddr(void *device, const char *name) {
    return wrapped(name, ((Finder)(Function)real_vkGetDeviceProcAddr)(device, name));
}

// An extension's function may have `KHR` after the name of the core one.
#define WRAP(function)                                                         \
    if (real && (!strcmp(name, #function) || !strcmp(name, #function "KHR"))) { \
        real_##function = (Call)real;                                          \
        return (Function)own_##function;                                       \
    }

static Function wrapped(const char *name, Function real) {
    WRAP(vkQueueSubmit)
    WRAP(vkAcquireNextImageKHR)
    WRAP(vkQueuePresentKHR)
    WRAP(vkCreateSwapchainKHR)
    WRAP(vkWaitForFences)
    WRAP(vkWaitSemaphores)
    WRAP(vkGetFenceStatus)
    WRAP(vkGetSemaphoreCounterValue)
    WRAP(vkQueueWaitIdle)
    WRAP(vkDeviceWaitIdle)
    WRAP(vkCreateDevice)
    WRAP(vkCmdDispatch)
    WRAP(vkCreateComputePipelines)
    WRAP(vkGetPhysicalDeviceProperties)
    WRAP(vkGetDeviceProcAddr)
    return real;
}

int32_t vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((int32_t(*)(uint32_t *))from_mesa(__func__))(version);
}

Function vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    return wrapped(name, ((Finder)from_mesa(__func__))(instance, name));
}

Function vk_icdGetPhysicalDeviceProcAddr(void *instance, const char *name) {
    return wrapped(name, ((Finder)from_mesa(__func__))(instance, name));
}
