"""Functions that take a value from an asm goto. The asm writes it before it jumps, so both paths may read it."""

from .asm import PRELUDE, driver, inline_keyword, twin_macro
from .program import Dice, Program, block, render

REGISTERS = ", ".join(f'"{name}"' for name in "rax rbx rcx rdx rsi rdi r8 r9 r10 r11 r12 r13 r14 r15".split())
SWITCH_CONTEXT = ["#ifdef REFERENCE", "#define switch_context() (void)0", "#else",
                  f'#define switch_context() asm volatile("" : : : {REGISTERS})', "#endif"]
LEA = '"leaq 3(%1), %0; testq %1, %1; js %l[" #label "]" : "{}"(out) : "r"(in) : "cc"'
# The output's type, the asm, and what it does in C. Each jumps when its input is negative.
OPERATIONS = {
    ("long", LEA.format("=&r"), "(out) = (in) + 3;"): 3,
    ("long", LEA.format("=&a"), "(out) = (in) + 3;"): 4,
    ("long", '"addq %1, %0; testq %1, %1; js %l[" #label "]" : "+&r"(out) : "r"(in) : "cc"', "(out) += (in);"): 2,
    ("double", '"cvtsi2sdq %1, %0; testq %1, %1; js %l[" #label "]" : "=x"(out) : "r"(in) : "cc"', "(out) = (in);"): 5,
    ("int", '"testq %1, %1; js %l[" #label "]" : "=@ccs"(out) : "r"(in) :', "(out) = (in) < 0;"): 2,
    ("long", '"movq %1, %0; testq %1, %1; js %l[" #label "]" : "=m"(out) : "r"(in) : "cc"', "(out) = (in);"): 1,
}


def later_work(dice: Dice) -> list[str]:
    return dice.some(1, 3, "trace(1);", "trace(count);", "if (count > 5) trace(2);", "switch_context();",
                     "for (int k = 0; k < count; k++) trace(k);", "stats.last += count;")


def value_output(dice: Dice) -> tuple[list[str], list[str]]:
    """Returns the helpers and the function's body."""
    kind, asm, effect = dice.weighted(OPERATIONS)
    helpers = [*SWITCH_CONTEXT, *twin_macro("fetch_or(out, in, label)", asm, effect, "(in) < 0")]
    fetch = "fetch_or(value, request, slow);"
    shape = dice.weighted({"apart": 5, "rejoin": 3, "helper": 3, "loop": 2})
    reads_when_taken = dice.chance(0.5)
    slow = [*dice.some(1, 2, "stats.faults++;", "trace(9);"), *([] if reads_when_taken else ["value = -14;"])]
    finish = [*later_work(dice), dice.pick("return (long)value;", "return (long)value * 5 + count;")]
    if shape == "apart":
        body = [fetch, *finish, "slow:", *slow, *later_work(dice), "return 100 - (long)value;"]
    elif shape == "rejoin":
        body = [fetch, "resume:", *finish, "slow:", *slow, "goto resume;"]
    elif shape == "loop":
        body = ["long total = 0;", *block("for (int n = 0; n < count; n++, request += 7)", [
            fetch, *later_work(dice), "total += (long)value;", "continue;", "slow:", *slow, "total -= (long)value;",
            *dice.maybe(0.5, "break;")]), "return total;"]
    else:
        name, inner = "", ["fetch_or(*value, request, failed);", "return 1;", "failed:", "return 0;"]
        for name in ("arch_try_fetch", "try_fetch")[:dice.between(1, 2)]:
            helpers += block(f"{inline_keyword(dice)} int {name}(long request, {kind} *value)", inner)
            inner = [f"return __builtin_expect({name}(request, value), 1);"]
        body = [*block(f"if (!{name}(request, &value))", [*slow, *dice.maybe(0.3, "return (long)value;")]), *finish]
    return helpers, [f"{kind} value = count;", *dice.maybe(0.2, "if (count == 3) return 0;"), *body]


def bound_output(dice: Dice) -> tuple[list[str], list[str]]:
    """The asm loads the end of a span, which a loop then walks."""
    kind = dice.pick("int", "long", "short")
    asm = '"movq %1, %0; testq %0, %0; jz %l[" #label "]" : "=r"(out) : "m"(in) : "cc"'
    helpers = [*twin_macro("load_or(out, in, label)", asm, "(out) = (in);", "!(out)"), f"{kind} pool[16], *pool_end;"]
    step = dice.pick("total += *p;", "*p += count;", "total ^= *p += 3;")
    walk = dice.pick(f"for ({kind} *p = pool; p != end; p++) {step}", f"for ({kind} *p = pool; p < end; p++) {step}",
                     f"for ({kind} *p = pool; p < pool + count; p++) {step}")
    return helpers, [f"{kind} *end;", "long total = 0;", "pool[count] = request;",
                     "pool_end = request < 0 ? 0 : pool + count;", "load_or(end, pool_end, fault);",
                     *dice.maybe(0.2, 'asm("" : "+r"(end));'), *dice.maybe(0.3, "trace(1);"), walk,
                     "return total + *end + pool[0];", "fault:", "return -14;"]


def foreign_program(dice: Dice) -> list[str]:
    """For targets that cannot run here, where only a crash shows: the taken path never reads the output."""
    size = dice.pick(64, 1024, 40000, 70000)
    return [f"struct ring {{ char slots[{size}]; {dice.pick('int', 'long')} head, tail; }};",
            *block(f"long {dice.function_name()}(int count)", [
                "struct ring *ring;", 'asm goto("" : "=r"(ring) : "0"(this_cpu_ring) : : offline);',
                *dice.some(0, 1, "ring->head += count;", "if (count) ring->slots[0] = 1;"),
                dice.pick("return ring->head - ring->tail;", "return ring->tail;"), "offline:", "return -1;"])]


def generate(dice: Dice, stem: str) -> Program:
    level = dice.weighted({"-O2": 12, "-O3": 3, "-Os": 2, "-O1": 2, "-O0": 1})
    if dice.chance(0.08):
        return Program({f"{stem}.c": render(["extern struct ring *this_cpu_ring;", *foreign_program(dice)])},
                       f"{level} --target={dice.pick('aarch64', 'riscv64')}-linux-gnu", "quick-compile")
    helpers, body = bound_output(dice) if dice.chance(0.2) else value_output(dice)
    name = dice.function_name()
    source = [*PRELUDE, *helpers, *block(f"__attribute__((noinline)) long {name}(long request, int count)", body),
              *driver(["long request = (long)(RANDOM(90)) - 40;"], f"{name}(request, RANDOM(12))")]
    return Program({f"{stem}.c": render(source)}, f"{level} {dice.pick('-fPIC', '-fno-pic')}", "reference")
