"""Scans over an array that an asm goto can leave, in the manner of a kernel's user-access helpers.

Ordinary words are 1 to 99, and every asm jumps on the negative ones. The last word is the key, so each scan ends.
"""

from .asm import PRELUDE, driver, inline_keyword, twin_macro
from .program import Dice, Program, block, render

# The asm, what it does in C, and when it jumps.
GUARDS = [
    ('"testl %0, %0; js %l1" : : "r"((int)(word)) : "cc"', "", "(int)(word) < 0"),
    ('"btl $8, %0; jc %l1" : : "r"((int)(word)) : "cc"', "", "(word) & 256"),
    ('"cmpl %1, %0; ja %l2" : : "r"((int)(word)), "i"(4095) : "cc"', "", "(unsigned)(word) > 4095"),
    ('"testl %0, %0; js %l2; movl %0, (%1)" : : "r"((int)(word)), "r"(slot) : "cc", "memory"',
     "if ((word) >= 0) *(slot) = (word);", "(word) < 0"),
]


class Scan:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.word = dice.pick("int", "int", "long", "short")
        self.index = dice.pick("long", "long", "u64", "int", "unsigned")
        self.macro = dice.pick("CHECK_OR_BAIL", "unsafe_put", "VALIDATE", "try_access")
        self.walk = dice.weighted({"endless": 5, "do": 4, "pointer": 3, "goto": 2, "counted": 2, "down": 2})
        self.at = "(cursor - words)" if self.walk == "pointer" else "i"
        self.helpers: list[str] = []

    def value(self) -> str:
        """What a path leaves in `mark`: mostly a function of the position."""
        dice, at = self.dice, self.at
        if dice.chance(0.75):
            return dice.pick(at, f"{at} + {dice.between(1, 4)}", f"{at} * {dice.pick(2, 3, 8, 12)} + 1",
                             f"count - {at}", f"base + {at}", f"base + {at} * sizeof *words")
        return dice.pick("-14", "0", "total", "word * key", "word ^ 64", "base")

    def work(self) -> list[str]:
        return self.dice.some(0, 2, "total += word;", "total = total * 33 ^ word;", f"copy[{self.at}] = word + 1;",
                              "if (word & 1) total++;", "if (word > 90) trace(word);", "stats.last = word;")

    def predicate(self) -> str:
        """The asm behind one to three inline functions, as a static key or an access check is."""
        name = f"faults{len(self.helpers)}"
        parameters = f"({self.word} word, int *slot)"
        self.helpers += block(f"{inline_keyword(self.dice)} _Bool {name}{parameters}",
                              [f"{self.macro}(word, slot, yes);", "return 0;", "yes:", "return 1;"])
        for _ in range(self.dice.between(0, 2)):
            call = self.dice.pick("{}", "__builtin_expect({}, 0)", "{} ? -14 : 0").format(f"{name}(word, slot)")
            name = f"arch_{name}"
            self.helpers += block(f"{inline_keyword(self.dice)} int {name}{parameters}", [f"return {call};"])
        return name

    def jump(self, label: str) -> str:
        if self.dice.chance(0.3):
            return f"if ({self.predicate()}(word, copy + {self.at})) goto {label};"
        return f"{self.macro}(word, copy + {self.at}, {label});"

    def loop(self, body: list[str]) -> list[str]:
        body = [f"{self.word} word = {'*cursor' if self.walk == 'pointer' else 'words[i]'};", *body]
        return {
            "endless": block("for (i = 0;; i++)", body),
            "do": ["i = 0;", *block("do", body, "} while (++i < count);")],
            "pointer": block("for (cursor = words;; cursor++)", body),
            "goto": ["i = 0;", "again:", *block("", body), "i++;", "goto again;"],
            "counted": block("for (i = 0; i < count; i++)", body),
            "down": ["i = count;", *block("do", ["i--;", *body], "} while (i);")],
        }[self.walk]

    def statements(self) -> list[str]:
        dice = self.dice
        target = dice.weighted({"shared": 15, "own": 1, "fenced": 1, "error": 1, "inside": 1})
        body = [*self.work(), f"mark = {self.value()};", self.jump("done" if target == "shared" else "fault")]
        if target != "inside" and dice.chance(0.15):
            body += [f"mark = {self.value()};", "word -= 4;", self.jump("done"), "word += 4;"]
        body += [f"mark = {self.value()};", *self.work()]
        leave = "goto done" if self.walk == "goto" or dice.chance(0.4) else "break"
        body += [f"if (word == key) {leave};"]
        body += dice.maybe(0.2, f"mark = {self.value()};", "if (total > 400) goto done;")
        if target == "inside":
            body += ["fault:", "stats.faults += mark;"]
        handler = {"own": [f"mark += {dice.between(1, 9)};"], "fenced": ['asm volatile("");'],
                   "error": ["stats.faults++;", "return -mark;"]}.get(target)
        return [*dice.maybe(0.1, "if (base > 90) goto done;"), *self.loop(body),
                *(["goto done;", "fault:", *handler] if handler else []), "done:",
                *dice.some(0, 1, f"stats.last = {self.at};", "trace(mark);", "if (mark > 9) trace(total);"),
                f"result = result * 7 + {dice.pick('mark', f'mark * 100 + {self.at}', 'mark + total')};"]


def generate(dice: Dice, stem: str) -> Program:
    scan = Scan(dice)
    name = dice.function_name()
    parameters = f"(const {scan.word} *words, int *copy, {scan.index} count, long key, u64 base)"
    body = scan.statements()
    if dice.chance(0.2):
        body = block("for (int pass = 0; pass < (int)(base & 3) + 1; pass++)", [*body, "total += pass;"])
    position = f"const {scan.word} *cursor = words;" if scan.walk == "pointer" else f"{scan.index} i = 0;"
    body = [position, "u64 mark = 0, total = 0, result = 0;", *body, "return result;"]
    functions = []
    for depth in range(dice.weighted({0: 6, 1: 3, 2: 1})):
        inner = f"{'do' if depth else 'raw'}_{name}"
        functions += block(f"{inline_keyword(dice)} u64 {inner}{parameters}", body)
        body = [*dice.maybe(0.4, "if (count < 2) return 0;"),
                f"u64 done = {inner}(words, copy, count, key, base);", *dice.maybe(0.4, "trace(done);"), "return done;"]
    functions += block(f"__attribute__((noinline)) u64 {name}{parameters}", body)

    trial = [f"static {scan.word} words[24];", "static int copy[24];",
             "long count = 1 + RANDOM(24), key = 4 + RANDOM(9);",
             "for (int i = 0; i < count; i++) words[i] = RANDOM(9) ? 1 + (long)(RANDOM(99)) : -1 - (long)(RANDOM(99));",
             "words[count - 1] = trial & 1 ? key : words[count - 1];" if scan.walk in ("do", "counted", "down")
             else "words[count - 1] = key;", "sum += copy[trial % 24];"]
    source = [*PRELUDE, *twin_macro(f"{scan.macro}(word, slot, label)", *dice.pick(*GUARDS)), *scan.helpers, *functions,
              *driver(trial, f"{name}(words, copy, count, key, RANDOM(100))")]
    level = dice.weighted({"-O2": 12, "-O3": 3, "-Os": 3, "-O1": 3, "-O0": 1})
    flags = [level, dice.pick("-fPIC", "-fno-pic"), *dice.some(0, 1, "-fno-strict-overflow", "-fno-unroll-loops", "-g")]
    return Program({f"{stem}.c": render(source)}, " ".join(flags), "reference-and-labels")
