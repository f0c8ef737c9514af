// A mod that carries a screen, and opens it from a function of its own.
#include "embercast.h"

static EcAnswer rummage(EcCall *call) {
    const EcScreens *screens = call->host->extension(call, (EcStr)EC_STR("embercast.screens"));
    EcName satchel, absent;
    call->host->name(call, (EcStr)EC_STR("satchel"), &satchel);
    call->host->name(call, (EcStr)EC_STR("absent"), &absent);
    if (screens->open(call, absent) != EC_INVALID) {
        call->host->fault(call, (EcStr)EC_STR("a screen that is not there was opened"));
    } else if (screens->is_open(call, satchel) == EC_OK) {
        screens->close(call, satchel);
    } else {
        screens->open(call, satchel);
    }
    return EC_NONE;
}

static void declare(const EcRegistry *registry) {
    const EcFunction function = {
        sizeof function, {EC_STR("rummage"), EC_STR("Opens or closes the satchel."), NULL, 0}, NULL, 0, EC_TYPE_NONE, rummage};
    registry->function(registry, &function);
    registry->screen(registry, (EcStr)EC_STR("satchel.toml"),
                     (EcStr)EC_STR("pause = true\non_close = 'flag.closed += 1'\nitem = { name = 'shut', do = 'rummage' }"));
}

EC_EXPORT const EcMod ec_mod_entry = {sizeof(EcMod), EC_ABI_VERSION, EC_STR("satchel"), EC_STR("1.0.0"), EC_STR("base"), declare};
