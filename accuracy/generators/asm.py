"""What the two asm goto families share: an asm with a plain C twin, and a driver that sums up results."""

from .program import Dice, block

ALWAYS_INLINE = "static inline __attribute__((always_inline))"

PRELUDE = [
    "typedef unsigned long u64;",
    "static struct { u64 events, faults, last; } stats;",
    "__attribute__((noinline)) void trace(u64 what) { stats.events = stats.events * 31 + what; }",
    "",
]


def twin_macro(head: str, asm: str, effect: str, condition: str) -> list[str]:
    """A macro that does `effect` and jumps to `label` on `condition`: in asm, or in C for the reference."""
    return ["#ifdef REFERENCE", f"#define {head} do {{ {effect} if ({condition}) goto label; }} while (0)",
            "#else", f"#define {head} asm goto({asm} : label)", "#endif", ""]


def inline_keyword(dice: Dice) -> str:
    return dice.pick(ALWAYS_INLINE, ALWAYS_INLINE, "static inline", "static")


def driver(trial: list[str], call: str) -> list[str]:
    """Not optimised, so that only the function of interest can go wrong, and the compile stays short."""
    return ["", "static u64 state = 1;",
            "#define RANDOM(limit) ((state = state * 6364136223846793005ul + 1442695040888963407ul) >> 33) % (limit)",
            *block("__attribute__((noinline, optnone)) u64 checksum(void)", [
                "u64 sum = 0;",
                *block("for (int trial = 0; trial < 64; trial++)", [*trial, f"sum = sum * 1000003 + {call};"]),
                "return sum + stats.events * 3 + stats.faults * 5 + stats.last * 7;"])]
