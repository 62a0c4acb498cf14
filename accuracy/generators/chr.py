"""Hot functions whose rare branches control height reduction merges, next to code that makes a token."""

from .eh import DECLARATIONS, FORCE_INLINE, NO_INLINE, catch_clause, coroutine_header, funclet_target, throwing_call
from .program import Dice, Program, block, render


def biased_tests(dice: Dice) -> list[str]:
    """Mostly tests that can be merged; some are too few, unbiased, unrelated or kept apart."""
    lines = []
    hint = dice.weighted({"RARELY({})": 24, "!LIKELY(!({}))": 5, "{}": 1})
    selects = dice.chance(0.15)
    for bit in dice.some(1 if dice.chance(0.04) else 2, 3, 1, 2, 4, 16, 64):
        test = hint.format(f"flags & {bit}" if dice.chance(0.98) else "clock_now() < 0")
        action = dice.weighted({f"log_value({bit});": 12, "report(true);": 4, "tracing = true;": 2})
        lines += [f"count = {test} ? count ^ {bit + 8} : count / 3;" if selects else f"if ({test}) {action}"]
    return [*lines, *dice.maybe(0.05, "log_value(count);")]


def inlined_coroutine(dice: Dice) -> tuple[list[str], str, list[str]]:
    """Returns the helpers, the function's return type and its body."""
    job = dice.pick("ArenaJob", "ArenaJob", "ArenaJob", "Job")
    attribute = dice.weighted({"static ": 6, "inline ": 2, f"static {NO_INLINE}": 1})
    helpers = block(f"{attribute}{job} worker(int count)",
                    ["log_value(count);", *dice.maybe(0.3, "co_await always{};", "report(true);"), "co_return;"])
    start = "enqueue(worker(count).frame);"
    for name in ("spawn", "post")[:dice.between(0, 2)]:
        helpers += block(f"static inline void {name}(int count)", [start])
        start = f"{name}(count);"
    tests = biased_tests(dice)
    body = [start, *tests] if dice.chance(0.06) else [*tests, dice.weighted({"": 14, "if (tracing) ": 1}) + start]
    if dice.chance(0.2):
        body = block("for (unsigned end = flags + 8; flags != end; ++flags)", body)
    return (helpers, job, [*body, "co_return;"]) if dice.chance(0.65) else (helpers, "void", body)


def inlined_await_suspend(dice: Dice) -> tuple[list[str], str, list[str]]:
    inside = dice.chance(0.4)
    work = (["unsigned flags = mode; int count = 1;", *biased_tests(dice), "log_value(count);"] if inside
            else dice.maybe(0.75, dice.pick("if (tracing) log_value(7);", "if (clock_now() > 5) report(true);")))
    attribute = dice.weighted({FORCE_INLINE: 5, "": 3, NO_INLINE: 1})
    helpers = block("struct Reschedule : always", ["unsigned mode;", *block(
        f"{attribute}void await_suspend(co::coroutine_handle<> waiter) const noexcept",
        [*work, "enqueue(waiter.address());"])], "};")
    return helpers, dice.pick("Job", "ArenaJob"), [
        *([] if inside else biased_tests(dice)), "co_await Reschedule{{}, flags};", "log_value(count);"]


def funclet(dice: Dice) -> tuple[list[str], str, list[str]]:
    place = dice.weighted({"before": 4, "handler": 2, "destructor": 2})
    if place == "handler":
        return [], "void", ["try {", throwing_call(dice), catch_clause(dice), *biased_tests(dice),
                            "log_value(count);", "}", *dice.maybe(0.3, "sync();")]
    work = (["unsigned flags = mode; int count = 1;", *biased_tests(dice), "log_value(count);"] if place != "before"
            else [*dice.maybe(0.85, "if (tracing) log_value(1);"), "report(false);"])
    attribute = dice.weighted({FORCE_INLINE: 7, "": 2, NO_INLINE: 1})
    helpers = block("struct Session", ["unsigned mode;", *block(f"{attribute}~Session()", work)], "};")
    if place == "destructor":
        return helpers, "void", ["Session session{flags};", throwing_call(dice), *dice.maybe(0.4, "sync();")]
    head = dice.weighted({"for (;;)": 4, "while (true)": 2, "while (clock_now() < count)": 1})
    return helpers, "void", [
        "int spare = clock_now();", f"int in = RARELY(flags & {dice.pick(1, 4)}) ? count : spare;",
        f"int out = {dice.weighted({'RARELY': 6, 'LIKELY': 2, '': 1})}(flags & {dice.pick(2, 8)}) ? spare : count;",
        "Session session{flags};", "send(in ^ out / 2);", *block(head, dice.some(1, 2, "sync();", "connect();"))]


def generate(dice: Dice, stem: str) -> Program:
    theme = dice.weighted({inlined_coroutine: 4, inlined_await_suspend: 2, funclet: 5})
    helpers, result, body = theme(dice)
    name = dice.function_name()
    source = ['#include "mini_coro.h"', *DECLARATIONS, *helpers, "",
              *block(f'extern "C" {result} {name}(unsigned flags, int count)', body)]
    hot = f"{name}:1000000:1000000\n 0: 1000000\n 1: 1000000\n"
    cold = f"elsewhere:900000000:900000000\n 1: 900000000\n{name}:2:1\n 1: 1\n"
    target = (funclet_target(dice) if theme is funclet
              else dice.pick("", "-fno-exceptions", "--target=aarch64-linux-gnu"))
    flags = f"{dice.weighted({'-O3': 30, '-O2': 1})} -gline-tables-only -fprofile-sample-use={stem}.sampleprof {target}"
    files = {f"{stem}.cpp": render(source), f"{stem}.sampleprof": dice.weighted({hot: 30, cold: 1})}
    return Program(files | coroutine_header(), flags.strip(), "quick-token-phi")
