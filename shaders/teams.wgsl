// Teams: bake and bounce, with several threads to a light cell. The results are those of one thread.
//
// A door's few patches leave most of a hardware GPU idle, so they take as long as their slowest thread. A team shares out
// that thread's rays. Its members are numbered by their z, and the CPU has no twin of this.

// The threads in a team.
const TEAM = SHADOW_RAYS;

// What each member's ray has found of the light in hand, for each light cell.
var<workgroup> sights: array<array<Sight, PATCH * PATCH>, TEAM>;

// Each member casts one shadow ray to each light, and the first adds the light.
@compute @workgroup_size(PATCH, PATCH, TEAM)
fn bake_in_teams(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let job = jobs[group.z];
    let at = job.corner + vec2i(thread.xy);
    let team = cell_index(0, at);
    let member = i32(thread.z);
    let cell = cell_under(light_cell_middle(at), job.storey);
    let spot = spot_of(cell, light_cell_middle(at), job.tier);
    let is_lit = is(spot, IN_AIR) && is_wanted(job, at);
    let rays = select(SHADOW_RAYS, 1, is(spot, HEMMED_IN));
    var sum = Sum();
    if member == 0 {
        sum = light_before(job, at);
    }
    for (var index = job.first; index < job.first + job.count; index++) {
        let light = light_number(index);
        let reaches = is_lit && flat_reach(spot.point, light) < ONE;
        let clear = is_clear_to(spot.point, light);
        if reaches & !clear & (member < rays) {
            sights[member][team] = ray_sight(spot, cell, job, light, member, rays);
        }
        workgroupBarrier();
        if reaches & !clear & (member == 0) {
            sum = add_sighted(sum, spot, light, sight_of_team(team, rays), rays);
        } else if reaches & (member == 0) & (cell.storey == light.storey) {
            sum = add_clear(sum, spot, light);
        }
        workgroupBarrier();
    }
    if member == 0 {
        direct[cell_index(job.slot, at)] = pack_sum(sum, 0);
    }
}

fn sight_of_team(team: i32, rays: i32) -> Sight {
    var all = Sight();
    for (var member = 0; member < rays; member++) {
        all = with_sight(all, sights[member][team]);
    }
    return all;
}

// What each member has gathered, with the albedo's channels as w. A `Gathered` for each would not fit a small device.
var<workgroup> gatherings: array<array<array<vec4i, 3>, PATCH * PATCH>, TEAM>;

@compute @workgroup_size(PATCH, PATCH, TEAM)
fn bounce_in_teams(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let job = jobs[group.z];
    let site = site_of(job, job.corner + vec2i(thread.xy));
    let team = cell_index(0, site.at);
    let member = i32(thread.z);
    let own = gather(site, member, TEAM);
    gatherings[member][team] = array(vec4i(own.floors, own.albedo.r), vec4i(own.ceilings, own.albedo.g), vec4i(own.walls, own.albedo.b));
    workgroupBarrier();
    var found = Gathered();
    for (var other = 0; other < TEAM; other++) {
        let part = gatherings[other][team];
        found.floors += part[0].rgb;
        found.ceilings += part[1].rgb;
        found.walls += part[2].rgb;
        found.albedo += vec3i(part[0].w, part[1].w, part[2].w);
    }
    finish_site(job, site, found, member, TEAM);
}
