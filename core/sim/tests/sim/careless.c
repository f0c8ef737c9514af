/* A mod that gets every call to the host wrong, and reports a fault if the host lets one pass. */

#include <stddef.h>

#include "embercast.h"

#ifndef ABI
#define ABI EC_ABI_VERSION
#endif
#ifndef ID
#define ID "careless"
#endif
#ifndef NEEDS
#define NEEDS ""
#endif
#ifndef NAME
#define NAME "careless"
#endif
/* A table from before `react` was added, or from after more was. */
#ifndef SIZE
#define SIZE sizeof(EcController)
#endif

#define EXPECT(status, answer) \
    if ((answer) != (status)) { \
        static const EcStr what = EC_STR(#answer); \
        host->fault(call, what); \
    }

static const EcField fields[] = {{EC_STR("careless.count"), EC_STR("Ticks."), EC_NUMBER(0)}};

static EcAnswer think(EcCall *call) {
    const EcHost *host = call->host;
    const EcEntity stale = call->entity + ((EcEntity)99 << 32);
    const EcStr null = {NULL, 4}, wild = {(const uint8_t *)"x", UINT64_MAX}, garbled = EC_STR("\xff");
    const EcCellPos far = {INT32_MAX, INT32_MIN};
    const EcVec3 nowhere = {INT32_MAX, INT32_MIN, INT32_MAX}, here = call->body->at;
    EcValue value = EC_NUMBER(0), vector = {EC_TYPE_VECTOR, {0, 0, 0}, 0};
    EcCommand command = {0};
    const EcStr fool = EC_STR("fool"), jump = EC_STR("jump"), extension = EC_STR("embercast.notes");
    const EcNotes *notes = host->extension(call, extension);
    const EcCommand win = {.size = sizeof win, .verb = EC_WIN};
    struct {
        EcBody body;
        uint64_t later, beyond;
    } longer = {.later = 5, .beyond = 6};
    EcCall copy = *call;
    EcBody body;
    EcCell cell;
    EcHit hit;
    EcFixed floor;
    EcEntity found;
    EcName name;
    EcStr text;
    uint32_t count = UINT32_MAX;

    EXPECT(EC_INVALID, host->get(NULL, call->entity, 0, &value))
    EXPECT(EC_INVALID, host->get(&copy, call->entity, 0, &value))
    EXPECT(EC_INVALID, host->get(call, call->entity, 1, &value))
    EXPECT(EC_INVALID, host->get(call, call->entity, 0, NULL))
    EXPECT(EC_STALE, host->get(call, stale, 0, &value))
    EXPECT(EC_STALE, host->get(call, UINT64_MAX, 0, &value))
    EXPECT(EC_NO, host->get(call, call->player, 0, &value))
    EXPECT(EC_INVALID, host->set(call, 0, NULL))
    EXPECT(EC_INVALID, host->set(call, 0, &vector))
    EXPECT(EC_INVALID, host->set(call, UINT32_MAX, &value))
    EXPECT(EC_NO, host->get_cell(call, far, 0, &value))
    EXPECT(EC_INVALID, host->set_cell(call, 0, &value))
    EXPECT(EC_STALE, host->body(call, 0, &body, sizeof body))
    EXPECT(EC_INVALID, host->body(call, call->entity, NULL, sizeof body))
    EXPECT(EC_INVALID, host->body(call, call->entity, &body, UINT64_MAX))
    EXPECT(EC_INVALID, host->cell(call, far, NULL, sizeof cell))
    EXPECT(EC_OK, host->cell(call, far, &cell, sizeof cell))
    EXPECT(EC_CELL_SOLID, cell.flags)
    EXPECT(EC_NO, host->has_property(call, far, 7))
    EXPECT(EC_NO, host->fits(call, nowhere, &floor))
    EXPECT(EC_INVALID, host->fits(call, here, NULL))
    EXPECT(EC_OK, host->trace(call, here, nowhere, 0, &hit))
    EXPECT(EC_INVALID, host->trace(call, nowhere, here, UINT32_MAX, NULL))
    EXPECT(EC_INVALID, host->nearby(call, here, EC_ONE, &found, &count))
    count = 1;
    EXPECT(EC_INVALID, host->nearby(call, here, EC_ONE, NULL, &count))
    EXPECT(EC_INVALID, host->nearby(call, here, EC_ONE, &found, NULL))
    EXPECT(EC_OK, host->nearby(call, here, INT32_MIN, &found, &count))
    EXPECT(EC_INVALID, host->random(call, NULL))
    EXPECT(EC_INVALID, host->name(call, null, &name))
    EXPECT(EC_INVALID, host->name(call, wild, &name))
    EXPECT(EC_INVALID, host->name(call, garbled, &name))
    EXPECT(EC_NO, host->spelling(call, 7, &text))
    EXPECT(EC_INVALID, host->flag(call, 7, NULL))
    EXPECT(EC_NO, host->has_key(call, 7))
    EXPECT(NULL, host->extension(call, wild))
    EXPECT(NULL, host->extension(call, null))
    EXPECT(EC_INVALID, notes->note(call, wild))
    EXPECT(EC_INVALID, notes->note(call, null))
    EXPECT(EC_STALE, host->body(call, stale, &body, sizeof body))
    EXPECT(EC_INVALID, host->cell(call, far, &cell, UINT64_MAX))
    EXPECT(EC_INVALID, host->cell(call, far, &cell, 0))
    EXPECT(EC_INVALID, host->get_cell(call, call->cell, UINT32_MAX, &value))
    EXPECT(EC_INVALID, host->set_cell(call, 0, NULL))
    EXPECT(EC_INVALID, host->name(call, fool, NULL))
    EXPECT(EC_OK, host->name(call, fool, &name))
    EXPECT(EC_INVALID, host->spelling(call, name, NULL))
    EXPECT(EC_INVALID, host->get_kind(call, name, 0, NULL))
    EXPECT(EC_INVALID, host->get_kind(call, name, UINT32_MAX, &value))
    EXPECT(EC_NO, host->get_kind(call, 7, 0, &value))
    EXPECT(EC_NO, host->action(call, 7, &count))
    EXPECT(EC_OK, host->name(call, jump, &name))
    EXPECT(EC_INVALID, host->action(call, name, NULL))

    /* No function works for a call that is not the one in progress. */
    for (count = 0; count < 2; count++) {
        EcCall *const other = count ? &copy : NULL;
        EXPECT(NULL, host->extension(other, extension))
        EXPECT(EC_INVALID, notes->note(other, fool))
        EXPECT(EC_INVALID, host->fault(other, fool))
        EXPECT(EC_INVALID, host->queue(other, &win))
        EXPECT(EC_INVALID, host->set(other, 0, &value))
        EXPECT(EC_INVALID, host->get_cell(other, far, 0, &value))
        EXPECT(EC_INVALID, host->set_cell(other, 0, &value))
        EXPECT(EC_INVALID, host->body(other, call->entity, &body, sizeof body))
        EXPECT(EC_INVALID, host->cell(other, far, &cell, sizeof cell))
        EXPECT(EC_INVALID, host->has_property(other, far, 7))
        EXPECT(EC_INVALID, host->fits(other, here, &floor))
        EXPECT(EC_INVALID, host->trace(other, here, nowhere, 0, &hit))
        EXPECT(EC_INVALID, host->nearby(other, here, EC_ONE, &found, &count))
        EXPECT(EC_INVALID, host->random(other, &count))
        EXPECT(EC_INVALID, host->name(other, fool, &name))
        EXPECT(EC_INVALID, host->spelling(other, name, &text))
        EXPECT(EC_INVALID, host->flag(other, 7, &value))
        EXPECT(EC_INVALID, host->has_key(other, 7))
        EXPECT(EC_INVALID, host->get_kind(other, name, 0, &value))
        EXPECT(EC_INVALID, host->action(other, name, &count))
    }

    EXPECT(EC_INVALID, host->queue(call, NULL))
    EXPECT(EC_INVALID, host->queue(call, &command))
    command.size = sizeof command;
    command.entity = stale;
    command.cell = far;
    for (command.verb = 0; command.verb <= EC_WIN + 1; command.verb++) {
        command.text = wild;
        EXPECT(EC_INVALID, host->queue(call, &command))
        command.text.length = 0;
        if (command.verb < EC_SET_LIGHT && command.verb != EC_SIGNAL_NAMED) {
            EXPECT(1, host->queue(call, &command) >= EC_STALE)
        }
    }

    /* A shorter struct is filled as far as it goes, and no further. */
    body.vel.x = 77;
    EXPECT(EC_OK, host->body(call, call->entity, &body, offsetof(EcBody, vel)))
    EXPECT(77, body.vel.x)
    /* In a longer one, what this host knows nothing of is zero. */
    EXPECT(EC_OK, host->body(call, call->entity, &longer.body, sizeof(EcBody) + sizeof longer.later))
    EXPECT(6, longer.later + longer.beyond)

    call->body->vel.y = INT32_MIN;
    EXPECT(EC_OK, host->get(call, call->entity, 0, &value))
    value.word += EC_ONE;
    EXPECT(EC_OK, host->set(call, 0, &value))
    return EC_NONE;
}

static EcAnswer react(EcCall *call) {
    return call->state_ticks == 5 ? 42 : EC_NONE;
}

static void declare(const EcRegistry *registry) {
    static const struct {
        EcController controller;
        uint64_t later[4];
    } table = {{SIZE, {EC_STR(NAME), EC_STR("Gets it all wrong."), fields, 1}, think, react}, {1, 2, 3, 4}};
    registry->controller(registry, &table.controller);
}

EC_EXPORT const EcMod ec_mod_entry = {sizeof(EcMod), ABI, EC_STR(ID), EC_STR("0.0.1"), EC_STR(NEEDS), declare};
