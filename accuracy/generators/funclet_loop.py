"""Functions that fill a buffer under a guard, or that track their progress in flags which a handler reads."""

from .eh import DECLARATIONS, FORCE_INLINE, NO_INLINE, catch_clause, funclet_target, optimisation, throwing_call
from .program import Dice, Program, block, render


def loop(dice: Dice, body: list[str]) -> list[str]:
    index = dice.pick("Size", "Size", "Size", "int", "unsigned")
    return dice.pick(block(f"for ({index} i = 0; i != count; ++i)", body),
                     block(f"for ({index} i = 0; i < count; i++)", body),
                     [f"{index} i = 0;", *block("do", body, "} while (++i < count);")],
                     block("for (Size left = count, i = 0; left; --left, ++i)", body))


def guarded_fill(dice: Dice) -> tuple[list[str], list[str]]:
    """Returns the helpers and the function's body."""
    kind, acquire, undo, step = dice.pick(
        ("Record *", "allocate(count)", "release(base);", "construct({} + i);"),
        ("Record *", "allocate(count)", "if (base) release(base);", "construct(&{}[i]);"),
        ("long long ", "reserve()", "log_value(base);", "send({} + i);"))
    attribute = dice.weighted({"": 8, FORCE_INLINE: 2, NO_INLINE: 1})
    helpers = block("struct Guard", [f"{kind}base = 0;", *block(f"{attribute}~Guard()", [
        *dice.maybe(0.2, "if (tracing) log_value(0);"), undo])], "};")
    depth = dice.weighted({0: 3, 1: 2, 2: 1})
    work = [step.format("base" if depth else "guard.base"), *dice.some(0, 1, "sync();", "if (tracing) log_value(i);")]
    handler = [*dice.some(0, 2, "log_value(count);", "sync();", "report(false);"), *dice.maybe(0.6, "throw;")]
    if dice.chance(0.55):
        leave = [] if "throw;" in handler else dice.maybe(0.7, dice.pick("break;", "return;"))
        fill = loop(dice, ["try {", *work, catch_clause(dice), *handler, *leave, "}"])
    else:
        fill = ["try {", *loop(dice, work), catch_clause(dice), *handler, "}"]
    for level in range(depth):
        name = ("construct_n", "fill_range")[level]
        helpers += block(f"template <class T> {dice.pick('inline', 'static')} void {name}(T base, Size count)", fill)
        fill = [*dice.maybe(0.3, "if (!count) return;"),
                f"{name}({'guard.base' if level == depth - 1 else 'base'}, count);"]
    body = ["Guard guard;", *dice.maybe(0.8, throwing_call(dice)), f"guard.base = {acquire};", *fill,
            *dice.maybe(0.5, throwing_call(dice)), *dice.maybe(0.2, "guard.base = 0;")]
    return helpers, block("for (int round = 0; round < tries; ++round)", body) if dice.chance(0.1) else body


def tracked_progress(dice: Dice) -> tuple[list[str], list[str]]:
    declare, advance, test = dice.weighted({
        ("bool sent = false;", "sent = true;", "sent"): 7, ("bool pending = true;", "pending = false;", "pending"): 3,
        ("int stage = 0;", "stage = 1;", "stage == 1"): 3,
        ("enum { Idle, Open } phase = Idle;", "phase = Open;", "phase != Idle"): 2,
        ("bool late = false;", "late = clock_now() > 9;", "late"): 1})
    a, b = dice.some(2, 2, test, dice.pick("tries > 3", "tries == 0", "count < 64", "count != 1", "tries <= 7"))
    operator = dice.pick("&&", "&&", "||")
    value = dice.weighted({f"!({a} {operator} {b})": 12, f"!({a}) {operator} !({b})": 1, f"{a} {operator} {b}": 1,
                           f"!(({a}) & ({b}))": 1, f"!({test})": 1})
    use = dice.weighted({f"report({value});": 6, f"tracing = {value};": 2, f"if ({value}) log_value(1);": 1,
                         f"const bool fatal = {value}; report(fatal);": 2, f"notify({value});": 2})
    helpers = block("static inline void notify(bool failed)", ["report(failed);"]) if "notify" in use else []
    body = [declare, "try {", throwing_call(dice), *dice.maybe(0.2, "log_value(count);"), advance,
            *dice.maybe(0.92, throwing_call(dice)), *dice.maybe(0.25, *loop(dice, ["send(i);"])), catch_clause(dice),
            *dice.maybe(0.3, "log_value(tries);"), use, *dice.maybe(0.3, "throw;"), "}"]
    if dice.chance(0.25):
        body = block("for (Size batch = 0; batch < count; ++batch)", body)
    if dice.chance(0.25):
        helpers += block("static void attempt(Size count, int tries)", body)
        body = ["attempt(count, tries);"]
    if dice.chance(0.3):
        helpers += ["struct Span { long start = clock_now(); ~Span() { log_value(start); } };"]
        body = ["Span span;", *body]
    return helpers, [*body, *dice.maybe(0.4, throwing_call(dice))]


def generate(dice: Dice, stem: str) -> Program:
    helpers, body = guarded_fill(dice) if dice.chance(0.55) else tracked_progress(dice)
    source = ["using Size = decltype(sizeof 0);", *DECLARATIONS, *helpers, "",
              *block(f"void {dice.function_name()}(Size count, int tries)", body)]
    return Program({f"{stem}.cpp": render(source)}, f"{funclet_target(dice)} {optimisation(dice)}", "quick-compile")
