/* A mod that a test shapes with -D: its manifest, and the body of each callback. */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "embercast.h"

#ifndef ABI
#define ABI EC_ABI_VERSION
#endif
#ifndef VERSION
#define VERSION "1.0.0"
#endif
#ifndef NEEDS
#define NEEDS ""
#endif
#ifndef NAME
#define NAME "probe"
#endif
/* What `declare` does first. */
#ifndef DECLARE
#define DECLARE
#endif
/* The callback that does ACT. */
#ifndef IN
#define IN ""
#define ACT
#endif

#define HERE(place) if (__builtin_strcmp(IN, place) == 0) { ACT; }
#define CALLBACK(place) static EcAnswer on_##place(EcCall *given) { call = given; HERE(#place) return EC_NONE; }

static EcCall *call;

static int bottomless(volatile char *above) {
    volatile char room[1024] = {1};
    return *above ? bottomless(room) + room[1] : 0;
}

__attribute__((constructor)) static void opened(void) { HERE("load") }

CALLBACK(think) CALLBACK(react) CALLBACK(run) CALLBACK(game)
CALLBACK(enter) CALLBACK(stay) CALLBACK(leave) CALLBACK(used) CALLBACK(shot) CALLBACK(signal) CALLBACK(tick)

static void declare(const EcRegistry *registry) {
    static const EcAbout about = {EC_STR(NAME), EC_STR("Does what the test says."), NULL, 0};
    static const uint32_t types[] = {EC_TYPE_NUMBER, EC_TYPE_VECTOR, EC_TYPE_ENTITY, EC_TYPE_NAME};
    const EcController controller = {sizeof controller, about, on_think, on_react};
    const EcTile tile = {sizeof tile, about, on_enter, on_stay, on_leave, on_used, on_shot, on_signal, on_tick};
    const EcFunction function = {sizeof function, about, types, 4, EC_TYPE_NONE, on_run};
    const EcGameTick tick = {sizeof tick, about, on_game};
    DECLARE;
    HERE("declare")
    registry->controller(registry, &controller);
    registry->tile(registry, &tile);
    registry->function(registry, &function);
    registry->game_tick(registry, &tick);
}

EC_EXPORT const EcMod ec_mod_entry = {sizeof(EcMod), ABI, EC_STR(ID), EC_STR(VERSION), EC_STR(NEEDS), declare};
