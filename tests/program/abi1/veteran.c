/* A mod for ABI 1, which every later host must still run. It declares one of everything, calls every function of
 * the host, and reports a fault if an answer is not what it was. */

#include "embercast.h"

#define TEXT(literal) ((EcStr)EC_STR(literal))
#define EXPECT(holds) ((holds) ? EC_OK : call->host->fault(call, TEXT(#holds)))

static const char script[] =
    "kind veteran { body 10 20  var sum = 0  march.pace = 2  state go { using march }  state halt\n"
    "  go -> go on event march (sum = add(sum, 3))  go -> halt on fail }\n"
    "tile mat { props climbable  behaviour mat }\n";

static const EcField pace = {EC_STR("march.pace"), EC_STR("In units a tick."), EC_NUMBER(1)};
static const EcField wipes = {EC_STR("mat.wipes"), EC_STR("Visits."), EC_NUMBER(0)};
static const EcField salutes = {EC_STR("salutes"), EC_STR("Presses."), EC_NUMBER(0)};

static EcName name_of(EcCall *call, EcStr text) {
    EcName name = 0;
    EXPECT(call->host->name(call, text, &name) == EC_OK);
    return name;
}

static void set_flag(EcCall *call, EcStr flag, int64_t word) {
    const EcCommand command = {.size = sizeof command, .verb = EC_SET_FLAG, .text = flag, .amount = ec_fixed(word)};
    EXPECT(call->host->queue(call, &command) == EC_OK);
}

static EcAnswer think(EcCall *call) {
    const EcHost *host = call->host;
    const EcVec3 eye = {call->body->at.x, call->body->at.y, 10 * EC_ONE}, far = {900 * EC_ONE, eye.y, eye.z};
    const EcNotes *notes = host->extension(call, TEXT("embercast.notes"));
    const EcName kind = name_of(call, TEXT("veteran"));
    EcValue value;
    EcBody player;
    EcCell cell;
    EcHit hit;
    EcFixed floor = -1;
    EcEntity found[4];
    EcStr spelt;
    uint32_t count = 4, drawn;

    EXPECT(EC_HAS(EcHost, host, action) && EC_HAS(EcCall, call, peaceful) && call->skill == 2 && !call->peaceful);
    EXPECT(call->body->half_width == 10 * EC_ONE && call->body->height == 20 * EC_ONE && call->body->scale == EC_ONE);
    EXPECT(host->body(call, call->player, &player, sizeof player) == EC_OK && (player.flags & EC_SOLID));
    EXPECT(host->cell(call, call->cell, &cell, sizeof cell) == EC_OK && cell.high == 64 * EC_ONE);
    EXPECT(host->fits(call, call->body->at, &floor) == EC_OK && floor == 0);
    EXPECT(host->trace(call, eye, far, EC_THROUGH_GLASS, &hit) == EC_OK && hit.cell.x == 6 && hit.cell.y == 2);
    EXPECT(host->nearby(call, eye, EC_ONE, found, &count) == EC_OK && count == 1 && found[0] == call->entity);
    EXPECT(host->random(call, &drawn) == EC_OK);
    EXPECT(host->spelling(call, kind, &spelt) == EC_OK && spelt.length == 7 && spelt.bytes[0] == 'v');
    EXPECT(host->get_kind(call, kind, 0, &value) == EC_OK && value.word == 2 * EC_ONE);
    EXPECT(host->has_key(call, kind) == EC_NO);
    EXPECT(notes && notes->note(call, TEXT("left, right")) == EC_OK);

    EXPECT(host->get(call, call->entity, 0, &value) == EC_OK && value.type == EC_TYPE_NUMBER);
    call->body->vel.x = ec_mul(ec_cos(call->body->facing), ec_fixed(value.word));
    return call->state_ticks % 10 == 0 ? EC_EVENT : EC_NONE;
}

static EcAnswer react(EcCall *call) {
    return call->body->impact.x > 0 ? EC_FAIL : EC_NONE;
}

static EcAnswer enter(EcCall *call) {
    EcValue count;
    EXPECT(call->host->has_property(call, call->cell, name_of(call, TEXT("climbable"))) == EC_OK);
    EXPECT(call->host->get_cell(call, call->cell, 0, &count) == EC_OK);
    count.word += EC_ONE;
    EXPECT(call->host->set_cell(call, 0, &count) == EC_OK);
    set_flag(call, TEXT("wipes"), count.word);
    return EC_NONE;
}

static EcAnswer add(EcCall *call) {
    EXPECT(call->argument_count == 2);
    call->result = call->arguments[0];
    call->result.word += call->arguments[1].word;
    return EC_NONE;
}

static EcAnswer drill(EcCall *call) {
    EcValue count;
    uint32_t states = 0;
    EXPECT(call->host->action(call, name_of(call, TEXT("salute")), &states) == EC_OK);
    if (states & EC_PRESSED) {
        EXPECT(call->host->get(call, call->player, 0, &count) == EC_OK);
        count.word += EC_ONE;
        EXPECT(call->host->set(call, 0, &count) == EC_OK);
    }
    EXPECT(call->host->flag(call, name_of(call, TEXT("steps")), &count) == EC_OK);
    set_flag(call, TEXT("steps"), count.word + (call->input->held & EC_FORWARD ? EC_ONE : 0));
    return EC_NONE;
}

static void declare(const EcRegistry *registry) {
    static const uint32_t numbers[] = {EC_TYPE_NUMBER, EC_TYPE_NUMBER};
    const EcController march = {sizeof march, {EC_STR("march"), EC_STR("Marches."), &pace, 1}, think, react};
    const EcTile mat = {.size = sizeof mat, .about = {EC_STR("mat"), EC_STR("Counts."), &wipes, 1}, .enter = enter};
    const EcFunction sum = {sizeof sum, {EC_STR("add"), EC_STR("Adds."), NULL, 0}, numbers, 2, EC_TYPE_NUMBER, add};
    const EcGameTick tick = {sizeof tick, {EC_STR("drill"), EC_STR("Counts."), &salutes, 1}, drill};
    const EcHudItem item = {sizeof item, EC_STR("salutes"), EC_STR("Salutes"), 0, 0};
    const EcAction salute = {sizeof salute, EC_STR("salute"), EC_STR("Salute"), EC_STR("G")};
    if (registry->controller(registry, &march) || registry->tile(registry, &mat) ||
        registry->function(registry, &sum) || registry->game_tick(registry, &tick) ||
        registry->hud_item(registry, &item) || registry->action(registry, &salute) ||
        registry->script(registry, TEXT("veteran.gob"), (EcStr){(const uint8_t *)script, sizeof script - 1})) {
        registry->refuse(registry, TEXT("a declaration was refused"));
    }
}

EC_EXPORT const EcMod ec_mod_entry = {sizeof(EcMod), 1, EC_STR("veteran"), EC_STR("1.0.0"), EC_STR("base"), declare};
