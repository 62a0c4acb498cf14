"""Seeded program generators. They never say what fails: only real compilers label a program."""

from . import asm_goto_loop, asm_goto_output, chr, coroutine_eh, funclet_loop
from .program import Family

FAMILIES = {family.name: family for family in [
    Family("asm-goto-loop", "9-11,19", asm_goto_loop.generate),
    Family("funclet-loop", "11,13,19,22", funclet_loop.generate),
    Family("coroutine-eh", "11,13,19,22", coroutine_eh.generate),
    Family("asm-goto-output", "11,16,19,22", asm_goto_output.generate),
    Family("chr", "14,16,19,22", chr.generate),
]}
