/* The `spring` mod: a tile that throws whatever stands on it upward. */

#include "embercast.h"

#define SCRIPT "tile spring {\n  is spring\n  behaviour spring\n}\n"

/* Callbacks name a field by its place in this list. */
enum { POWER, FIELD_COUNT };

static const EcField fields[FIELD_COUNT] = {
    {EC_STR("spring.power"), EC_STR("The upward speed that it gives, in units a tick."), EC_NUMBER(9)},
};

static EcAnswer stay(EcCall *call) {
    EcValue power;
    if ((call->body->flags & EC_GROUNDED) && call->host->get_cell(call, call->cell, POWER, &power) == EC_OK) {
        call->body->vel.z = ec_fixed(power.word);
    }
    return EC_NONE;
}

static const EcTile spring = {
    .size = sizeof(EcTile),
    .about = {EC_STR("spring"), EC_STR("Throws a body upward."), fields, FIELD_COUNT},
    .stay = stay,
};

static void declare(const EcRegistry *registry) {
    static const EcStr file = EC_STR("spring.gob"), text = EC_STR(SCRIPT);
    registry->tile(registry, &spring);
    registry->script(registry, file, text);
}

EC_EXPORT const EcMod ec_mod_entry = {
    .size = sizeof(EcMod),
    .abi = EC_ABI_VERSION,
    .id = EC_STR("spring"),
    .version = EC_STR("0.1.0"),
    .declare = declare,
};
