"""Running exported C on simulated microcontrollers."""

from __future__ import annotations

import re
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from shutil import which
from typing import NamedTuple

from oefec.curves.point import Point
from oefec.export.text import render

_FLAGS = "-std=c99", "-O2", "-ffunction-sections", "-Wl,--gc-sections"
_SECONDS = 600
_FLASH, _RAM, _SIZE, _PAINT = 0x10000, 0x20000000, 0x40000, 0xA5
_TAKEN_BRANCH = 2  # cycles to refill the pipeline of a Cortex-M


class Run(NamedTuple):
    """Of one call that gave the right point. All but the cycles are bytes."""

    cycles: int
    stack: int
    constants: int
    code: int


def absent_tools(machine: str) -> list[str]:
    """Those that `simulate` needs for this preset."""
    if machine == "avr":
        return [tool for tool in ("avr-gcc", "simavr") if not which(tool)]
    found = {"arm-none-eabi-gcc": which("arm-none-eabi-gcc"), "unicorn": find_spec("unicorn")}
    return [tool for tool in found if not found[tool]]


def simulate(folder: Path, machine: str, scalars: Iterable[int], P: Point) -> Iterator[Run]:
    """Compiles the export in this folder for a preset, and runs k * P for each scalar."""
    prefix = "avr-" if machine == "avr" else "arm-none-eabi-"
    target = ["-mmcu=atmega2560"] if machine == "avr" else [f"-mcpu={machine}", "-mthumb"]
    compiler = [f"{prefix}gcc", *target, *_FLAGS]
    _tool(folder, *compiler, "-c", "curve.c")
    sizes: Counter[str] = Counter()
    listing = _tool(folder, f"{prefix}size", "-A", "curve.o")
    for section, size in re.findall(r"^\.(text|rodata)\S* +(\d+)", listing, re.MULTILINE):
        sizes[section] += int(size)
    run = _on_avr if machine == "avr" else _on_cortex
    for k in scalars:
        scalar = k.to_bytes(k.bit_length() // 8 + 1, "big")
        is_right, cycles, stack = run(folder, compiler, scalar, P.to_bytes(), (k * P).to_bytes())
        if not is_right:
            raise ArithmeticError(f"oefec and its C on {machine} disagree on a multiple")
        yield Run(cycles, stack, sizes["rodata"], sizes["text"])


def _tool(folder: Path, *command: str) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=_SECONDS)
    if done.returncode:
        raise OSError(f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout + done.stderr


def _on_avr(
    folder: Path, compiler: list[str], k: bytes, point: bytes, expected: bytes
) -> tuple[bool, int, int]:
    """simavr counts cycles exactly, and the program reads them from the chip's timers."""
    values = {"k": k.hex(), "point": point.hex(), "expected": expected.hex()}
    (folder / "measure.c").write_text(render("measure_avr.c", values))
    _tool(folder, *compiler, "measure.c", "curve.o", "-o", "measure.elf")
    output = _tool(folder, "simavr", "-m", "atmega2560", "-f", "16000000", "measure.elf")
    if not (line := re.search(r"= ([0-9a-f ]+) =", output)):
        raise OSError(f"simavr printed no result: {output.strip()}")
    is_right, overflows, coarse, fine, stack = (int(word, 16) for word in line[1].split())
    near = (overflows << 16 | coarse) << 10
    return bool(is_right), near + (fine - near + 2**15) % 2**16 - 2**15, stack


def _on_cortex(
    folder: Path, compiler: list[str], k: bytes, point: bytes, expected: bytes
) -> tuple[bool, int, int]:
    """Unicorn has no clock. So the instructions that it runs are counted, at one cycle each, one
    more for each word that they load or store, and two more for a taken branch."""
    import unicorn
    from unicorn import arm_const as arm

    linker = f"-Wl,-e,curve_multiply,-Ttext={_FLASH:#x}"
    _tool(folder, *compiler, "-nostartfiles", linker, "curve.o", "-o", "curve.elf")
    _tool(folder, "arm-none-eabi-objcopy", "-O", "binary", "curve.elf", "curve.bin")
    listing = _tool(folder, "arm-none-eabi-objdump", "-d", "--no-show-raw-insn", "curve.elf")
    [entry] = re.findall(r"^(\w+) <curve_multiply>:", listing, re.MULTILINE)

    core = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
    for start, content in (_FLASH, (folder / "curve.bin").read_bytes()), (_RAM, [_PAINT] * _SIZE):
        core.mem_map(start, _SIZE)
        core.mem_write(start, bytes(content))
    out, stack_top, stop = _RAM + _SIZE // 2, _RAM + _SIZE // 4, _FLASH + _SIZE - 4
    core.mem_write(out + len(point), k + point)
    arguments = out, out + len(point), len(k), out + len(point) + len(k)
    registers = {f"R{i}": value for i, value in enumerate(arguments)}
    for name, value in (registers | {"SP": stack_top, "LR": stop | 1}).items():
        core.reg_write(getattr(arm, f"UC_ARM_REG_{name}"), value)

    blocks: Counter[tuple[int, int, bool]] = Counter()
    end = 0

    def count(_core: object, start: int, size: int, _data: object) -> None:
        nonlocal end
        blocks[start, size, start != end] += 1
        end = start + size

    core.hook_add(unicorn.UC_HOOK_BLOCK, count)
    core.emu_start(int(entry, 16) | 1, stop, timeout=_SECONDS * 10**6)
    costs = _instruction_cycles(listing)
    cycles = sum(
        times * (sum(costs.get(start + i, 0) for i in range(size)) + _TAKEN_BRANCH * is_jump)
        for (start, size, is_jump), times in blocks.items()
    )
    stack = bytes(core.mem_read(_RAM, stack_top - _RAM)).lstrip(bytes([_PAINT]))
    is_right = core.mem_read(out, len(expected)) == expected
    return is_right and not core.reg_read(arm.UC_ARM_REG_R0), cycles, len(stack)


def _instruction_cycles(listing: str) -> dict[int, int]:
    """By address, from a disassembly."""
    cycles = {}
    for address, name, operands in re.findall(r"^ +(\w+):\t(\S+)\t?(.*)", listing, re.MULTILINE):
        words = 0
        if name.startswith(("push", "pop", "ldm", "stm")):
            words = operands.partition("{")[2].count(",") + 1
        elif name.startswith(("ldr", "str")):
            words = 2 if name[3:4] == "d" else 1
        cycles[int(address, 16)] = 1 + words
    return cycles
