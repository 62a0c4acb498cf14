"""Coroutines built from a small grammar of calls, suspensions, guards, loops and nested handlers."""

from .eh import DECLARATIONS, NO_INLINE, catch_clause, coroutine_header, funclet_target, optimisation, throwing_call
from .program import Dice, Program, block, render

# A guard's field, its destructor's body, and the ways the coroutine changes it.
GUARDS = [
    ("bool committed = false;", "if (!committed) log_value(-1);", ["guard.committed = true;"]),
    ("long stage = 0;", "log_value(stage);", ["guard.stage = 2;", "guard.stage = clock_now();", "++guard.stage;"]),
    ("Record *owned = nullptr;", "if (owned) release(owned);", ["if (!guard.owned) guard.owned = allocate(count);"]),
]


class Body:
    def __init__(self, dice: Dice, updates: list[str]) -> None:
        self.dice = dice
        self.updates = updates
        self.helpers: list[str] = []
        self.catches_by_value = False

    def statements(self, depth: int, may_suspend: bool) -> list[str]:
        return [line for _ in range(self.dice.between(1, 2)) for line in self.statement(depth, may_suspend)]

    def statement(self, depth: int, may_suspend: bool) -> list[str]:
        dice, nests = self.dice, int(depth < 2)
        kind = dice.weighted({"call": 4, "update": 4, "log": 1, "await": 2 * may_suspend, "try": nests,
                              "if": nests, "loop": nests, "helper": int(depth == 0)})
        if kind == "try":
            return self.attempt(depth + 1, may_suspend)
        if kind in ("if", "loop"):
            head = "if (clock_now() > count)" if kind == "if" else f"for (int i{depth} = 0; i{depth} < 3; ++i{depth})"
            return block(head, self.statements(depth + 1, may_suspend))
        if kind == "helper":
            body = self.attempt(2, False)
            name = f"step{len(self.helpers)}"
            self.helpers += block(f"static inline void {name}(Guard &guard, long &status, int count)", body)
            return [f"{name}(guard, status, count);"]
        return [{"call": throwing_call(dice), "update": dice.pick(*self.updates), "log": "log_value(status);",
                 "await": "co_await Readable{};"}[kind]]

    def attempt(self, depth: int, may_suspend: bool) -> list[str]:
        dice = self.dice
        inner = self.attempt(depth + 1, may_suspend) if depth < 2 and dice.chance(0.25) else []
        body = [throwing_call(dice), *dice.maybe(0.75, dice.pick(*self.updates)),
                *(inner or self.statements(depth, may_suspend))]
        if dice.chance(0.04):
            self.catches_by_value = True
            return ["try {", *body, "} catch (IoError error) {", "explain(error);", "}"]
        handler = self.statements(depth + 1, False) if dice.chance(0.6) else dice.maybe(0.5, "log_value(status);")
        return ["try {", *body, catch_clause(dice), *handler, *dice.maybe(0.3, "sync();"),
                *dice.maybe(0.08, "throw;"), "}"]


def generate(dice: Dice, stem: str) -> Program:
    field, undo, changes = dice.pick(*GUARDS)
    updates = ["status = reserve();", f"status = {dice.between(1, 5)};"]
    destructor = dice.weighted({f"~Guard() {{ {undo} }}": 18, f"{NO_INLINE}~Guard() {{ {undo} }}": 1, "": 1})
    grammar = Body(dice, updates if dice.chance(0.12) else changes * 4 + updates[1:])
    body = ["Guard guard;", "long status = 0;", *dice.maybe(0.7, "co_await Readable{};"),
            *(grammar.statement(0, True) if dice.chance(0.5) else []),
            *(grammar.attempt(1, True) if dice.chance(0.93) else grammar.statements(1, True)),
            *dice.maybe(0.85, throwing_call(dice)), *dice.maybe(0.3, "log_value(status);"), "co_return;"]
    source = ['#include "mini_coro.h"', *DECLARATIONS, "void explain(const IoError &) noexcept;",
              *block("struct Readable : always", [
                  "void await_suspend(co::coroutine_handle<> waiter) const noexcept"
                  + dice.pick(";", " { enqueue(waiter.address()); }")], "};"),
              *block("struct Guard", [field, destructor], "};"), *grammar.helpers, "",
              *block(f"{dice.pick('Job', 'Job', 'ArenaJob')} {dice.function_name()}(int count)", body)]
    return Program({f"{stem}.cpp": render(source), **coroutine_header()},
                   f"{funclet_target(dice)} {optimisation(dice)}",
                   "quick-catch-slot" if grammar.catches_by_value else "quick-verify")
