/* A mod that uses the extensions for the room, senses and effects, and the header's maths. */

#include "embercast.h"

#define NEED(holds) \
    if (!(holds)) { \
        call->host->fault(call, (EcStr)EC_STR(#holds)); \
        return EC_NONE; \
    }

static EcAnswer build(EcCall *call) {
    const EcWorld *world = call->host->extension(call, (EcStr)EC_STR("embercast.world"));
    const EcSenses *senses = call->host->extension(call, (EcStr)EC_STR("embercast.senses"));
    const EcEffects *effects = call->host->extension(call, (EcStr)EC_STR("embercast.effects"));
    const EcCellPos own = {1, 1}, next = {2, 1}, far = {3, 2}, outside = {-1, 1};
    const EcVec3 goal = {224 * EC_ONE, 96 * EC_ONE, 0};
    const EcEmitter here = {0, goal, 1};
    EcVec3 places[2];
    EcCellPos extent;
    EcName name;
    EcAim aim;
    uint32_t count = 2, mark;
    NEED(world && senses && effects);

    NEED(world->extent(call, &extent) == EC_OK && extent.x == 5 && extent.y == 4);
    NEED(world->set_cell(call, own, '#') == EC_NO && world->set_cell(call, outside, '#') == EC_INVALID);
    NEED(world->set_cell(call, next, 'D') == EC_OK && world->mark(call, next, &mark) == EC_OK && mark == 'D');
    NEED(senses->path(call, call->player, goal, 0, places, &count) == EC_OK && count == 4);
    NEED(places[0].y == 160 * EC_ONE && senses->path(call, call->player, goal, 0, 0, &count) == EC_INVALID);
    count = 2;
    NEED(senses->path(call, call->player, goal, EC_THROUGH_DOORS, places, &count) == EC_OK && count == 2);
    NEED(senses->aim(call, call->player, 500 * EC_ONE, &aim) == EC_OK && aim.has_cell && aim.cell.x == 2);
    NEED(senses->can_see(call, call->player, 0) == EC_STALE);
    NEED(world->move_surface(call, far, EC_FLOOR, 8 * EC_ONE, 0) == EC_OK);
    NEED(world->move_surface(call, far, EC_WALL, 0, 0) == EC_INVALID);
    NEED(world->set_texture(call, far, EC_FLOOR, (EcStr)EC_STR("grass")) == EC_OK);
    NEED(world->set_texture(call, far, 9, (EcStr)EC_STR("grass")) == EC_INVALID);
    NEED(call->host->name(call, (EcStr)EC_STR("spark"), &name) == EC_OK && world->move_light(call, name, goal) == EC_NO);
    NEED(world->add_light(call, name, goal, 0xff0000, 128 * EC_ONE, EC_ONE) == EC_OK);
    NEED(world->colour_light(call, name, 0x00ff00, 0) == EC_OK);
    NEED(effects->zoom(call, 2 * EC_ONE, 0) == EC_OK && effects->tint(call, 0x400000ff, 0) == EC_OK);
    NEED(effects->flashlight(call) == EC_NO && effects->set_flashlight(call, 1) == EC_OK);
    NEED(effects->loop_sound(call, (EcStr)EC_STR("splash"), &here, EC_ONE) == EC_OK);
    NEED(effects->loop_sound(call, (EcStr)EC_STR("splash"), 0, EC_ONE) == EC_INVALID);
    return EC_NONE;
}

/* The length of a vector, its heading in degrees, and the root of its x. */
static EcAnswer measure(EcCall *call) {
    const EcVec3 given = call->arguments[0].vector;
    const EcValue result = {EC_TYPE_VECTOR, {ec_length(given), ec_heading(given) * 360, ec_sqrt(given.x)}, 0};
    call->result = result;
    return EC_NONE;
}

static void declare(const EcRegistry *registry) {
    static const uint32_t vector = EC_TYPE_VECTOR;
    const EcFunction functions[2] = {
        {.size = sizeof(EcFunction), .about = {EC_STR("build"), EC_STR("Builds."), 0, 0}, .run = build},
        {.size = sizeof(EcFunction),
         .about = {EC_STR("measure"), EC_STR("Measures."), 0, 0},
         .parameters = &vector,
         .parameter_count = 1,
         .result = EC_TYPE_VECTOR,
         .run = measure},
    };
    registry->function(registry, &functions[0]);
    registry->function(registry, &functions[1]);
}

EC_EXPORT const EcMod ec_mod_entry = {
    .size = sizeof(EcMod),
    .abi = EC_ABI_VERSION,
    .id = EC_STR("builder"),
    .version = EC_STR("1.0.0"),
    .needs = EC_STR(""),
    .declare = declare,
};
