/* It starts with random designs, and then changes the best few. The best design within a limit
 * mostly lies against it, so a change that breaks a limit is paid for on another axis. */
#include "sim/explore/climb.h"

#include <inttypes.h>
#include <math.h>

#define LEAST_ROUND 8
#define MOST_ROUNDS 64
#define PARENTS 4
#define TRIES 64

static uint64_t draw(aic_climber *c, uint64_t below) {
    return aic_random_at(c->seed, c->draws++) % below;
}

/* Moves `steps` along an axis, as far as it goes. */
static uint64_t moved(const aic_sweep_space *space, uint64_t combination, size_t axis,
                      int64_t steps) {
    uint64_t stride = 1;
    for (size_t i = axis + 1; i < space->axis_count; i++)
        stride *= space->axes[i].values.count;
    int64_t count = (int64_t)space->axes[axis].values.count;
    int64_t from = (int64_t)(combination / stride % count), to = from + steps;
    to = to < 0 ? 0 : to < count ? to : count - 1;
    return combination + (to - from) * stride;
}

/* Short steps are as likely as long ones, whatever the length of the axis. */
static int64_t draw_steps(aic_climber *c, size_t axis) {
    uint64_t count = c->space->axes[axis].values.count;
    uint64_t reach = UINT64_C(1) << draw(c, 64 - __builtin_clzll(count));
    int64_t length = 1 + (int64_t)draw(c, reach);
    return draw(c, 2) ? length : -length;
}

/* Walks along one axis, in longer and longer steps, until the design is allowed. */
static bool repair(aic_climber *c, uint64_t *combination) {
    size_t axis = draw(c, c->space->axis_count);
    int64_t way = draw(c, 4) ? -1 : 1;
    for (int64_t steps = 1; !c->is_allowed(c->context, *combination); steps += 1 + steps / 4) {
        uint64_t next = moved(c->space, *combination, axis, way * (1 + steps / 4));
        if (next == *combination)
            return false;
        *combination = next;
    }
    return true;
}

static uint64_t mutated(aic_climber *c, uint64_t combination) {
    for (uint64_t changes = 1 + draw(c, 2); changes > 0; changes--) {
        size_t axis = draw(c, c->space->axis_count);
        combination = moved(c->space, combination, axis, draw_steps(c, axis));
    }
    return combination;
}

static const char *name_of(aic_climber *c, uint64_t combination) {
    return aic_pool_format(&c->pool, "%" PRIu64, combination);
}

static bool is_new(aic_climber *c, uint64_t combination) {
    return !aic_map_get(&c->seen, name_of(c, combination));
}

/* When nothing new is found near the parents it looks anywhere, and at last takes what there is. */
static uint64_t choose(aic_climber *c, const uint64_t *parents, size_t parent_count) {
    uint64_t combination = 0;
    for (unsigned tried = 0; tried < 2 * TRIES; tried++) {
        combination = parent_count && tried < TRIES
                          ? mutated(c, parents[draw(c, 1 + draw(c, parent_count))])
                          : draw(c, c->space->combinations);
        if (is_new(c, combination) && repair(c, &combination) && is_new(c, combination))
            return combination;
    }
    while (!is_new(c, combination))
        combination = (combination + 1) % c->space->combinations;
    return combination;
}

static size_t find_parents(const aic_climber *c, size_t end, uint64_t parents[PARENTS + 1]) {
    double values[PARENTS + 1];
    size_t count = 0;
    for (size_t point = 0; point < end; point++) {
        double value = aic_objective_of(c->goals, c->table, point);
        size_t place = count;
        for (; place > 0 && values[place - 1] > value; place--) {
            values[place] = values[place - 1];
            parents[place] = parents[place - 1];
        }
        values[place] = value;
        parents[place] = c->space->sample[point];
        count += count < PARENTS && isfinite(value);
    }
    return count;
}

size_t aic_choose_round(aic_climber *c, size_t first) {
    size_t total = c->space->point_count;
    size_t end = first + (total / MOST_ROUNDS > LEAST_ROUND ? total / MOST_ROUNDS : LEAST_ROUND);
    uint64_t parents[PARENTS + 1];
    size_t parent_count = first < total / 8 ? 0 : find_parents(c, first, parents);
    for (size_t point = first; point < end && point < total; point++) {
        c->space->sample[point] = choose(c, parents, parent_count);
        aic_map_put(&c->pool, &c->seen, name_of(c, c->space->sample[point]), c);
    }
    return end < total ? end : total;
}
