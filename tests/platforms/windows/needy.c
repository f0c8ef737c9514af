/* With -DHELPER, a DLL that gives a number. Without, a mod that sets the flag `answer` to that plus ADDED. */

#include "embercast.h"

#ifdef HELPER

__declspec(dllexport) int helper(void) {
    return HELPER;
}

#else

__declspec(dllimport) int helper(void);

static EcAnswer tick(EcCall *call) {
    const EcCommand set = {
        .size = sizeof set, .verb = EC_SET_FLAG, .text = EC_STR("answer"), .amount = (helper() + ADDED) * EC_ONE};
    call->host->queue(call, &set);
    return EC_NONE;
}

static void declare(const EcRegistry *registry) {
    static const EcGameTick game = {sizeof game, {EC_STR("needy"), EC_STR("Sets a flag."), NULL, 0}, tick};
    registry->game_tick(registry, &game);
}

EC_EXPORT const EcMod ec_mod_entry = {sizeof(EcMod), EC_ABI_VERSION, EC_STR("needy"), EC_STR("1.0.0"), EC_STR(""), declare};

#endif
