/* An Embercast mod: the controller `hover`, and the tile `updraft`.
 *
 * Keep all state in fields, and use integers only. Saves, recordings and reloading then work by themselves.
 */

#include "embercast.h"

/* Callbacks name a field by its place in their list. */
enum { HEIGHT, PHASE, HOVER_FIELDS };

static const EcField hover_fields[HOVER_FIELDS] = {
    {EC_STR("hover.height"), EC_STR("How far above the floor it hovers, in units."), EC_NUMBER(24)},
    {EC_STR("hover.phase"), EC_STR("How far it has come in its bobbing, in degrees."), EC_NUMBER(0)},
};

static EcAnswer hover_think(EcCall *call) {
    const EcHost *host = call->host;
    EcValue height, phase;
    EcCell cell;
    if (host->get(call, call->entity, HEIGHT, &height) != EC_OK ||
        host->get(call, call->entity, PHASE, &phase) != EC_OK ||
        host->cell(call, call->cell, &cell, sizeof cell) != EC_OK) {
        return EC_NONE;
    }
    const int64_t degrees = (phase.word / EC_ONE + 3) % 360;
    phase.word = degrees * EC_ONE;
    host->set(call, PHASE, &phase);

    const int64_t bob = ((degrees < 180 ? degrees : 360 - degrees) - 90) * EC_ONE / 15;
    const int64_t wanted = (int64_t)cell.low + ec_fixed(height.word) + bob;
    call->body->vel.z = ec_fixed((wanted - call->body->at.z) / 8);
    return EC_NONE;
}

static const EcController hover = {
    .size = sizeof(EcController),
    .about = {EC_STR("hover"), EC_STR("Bobs in the air above the floor."), hover_fields, HOVER_FIELDS},
    .think = hover_think,
};

enum { SPEED, UPDRAFT_FIELDS };

static const EcField updraft_fields[UPDRAFT_FIELDS] = {
    {EC_STR("updraft.speed"), EC_STR("The upward speed that it gives, in units a tick."), EC_NUMBER(3)},
};

static EcAnswer updraft_stay(EcCall *call) {
    EcValue speed;
    if (call->host->get_cell(call, call->cell, SPEED, &speed) == EC_OK) {
        call->body->vel.z = ec_fixed(speed.word);
    }
    return EC_NONE;
}

static const EcTile updraft = {
    .size = sizeof(EcTile),
    .about = {EC_STR("updraft"), EC_STR("Blows whatever is above it upward."), updraft_fields, UPDRAFT_FIELDS},
    .stay = updraft_stay,
};

static void declare(const EcRegistry *registry) {
    static const EcStr file = EC_STR("tiles.gob"), text = EC_STR("tile updraft { is grate behaviour updraft }");
    registry->controller(registry, &hover);
    registry->tile(registry, &updraft);
    registry->script(registry, file, text);
}

EC_EXPORT const EcMod ec_mod_entry = {
    .size = sizeof(EcMod),
    .abi = EC_ABI_VERSION,
    .id = EC_STR("@ID@"),
    .version = EC_STR("0.1.0"),
    .needs = EC_STR("base"),
    .declare = declare,
};
