"""Prints include/gyre.f90, the Fortran module for gyre.h, from that header's declarations."""

import re
import sys
import textwrap
from pathlib import Path

HEADER = Path(__file__).parent.parent / "include" / "gyre.h"

# For each C type, Fortran's and its bytes on a 64-bit system. Enums and structs join as they come.
TYPES = {
    "int32_t": ("integer(c_int32_t)", 4),
    "uint32_t": ("integer(c_int32_t)", 4),
    "int64_t": ("integer(c_int64_t)", 8),
    "uint64_t": ("integer(c_int64_t)", 8),
    "size_t": ("integer(c_size_t)", 8),
    "double": ("real(c_double)", 8),
    "char": ("character(kind=c_char)", 1),
    "pointer": ("type(c_ptr)", 8),
}
ALIGNMENTS = {name: size for name, (_, size) in TYPES.items()}
ZEROS = {"type(c_ptr)": "c_null_ptr", "type(c_funptr)": "c_null_funptr", "char": "c_null_char"}

HOST_ARRAYS = {"in", "out", "in_real", "in_imag", "out_real", "out_imag", "values", "weights"}
LISTS = {"axes", "lengths", "kinds", "name", "path", "text"}
OPTIONAL = {"options", "axes", "lengths", "in_imag", "out_imag", "rank", "length", "limit"}

START = """\
! The Fortran 2018 module for gyre.h, which documents every name. Compile this file with your
! program. It is made by scripts/fortran-module.py.
!
! - Lengths are listed as in C, the fastest last: an array a(nx, ny) has the lengths ny, nx.
! - Each type starts with its defaults and its struct_size set, for a 64-bit system.
! - Memory on a GPU is a type(c_ptr), which gyre_execute_call takes.
! - An argument that may be NULL in C may be left out. Strings passed in end with c_null_char.
module gyre
  use, intrinsic :: iso_c_binding
  implicit none
  private :: from_c"""

STRING_FUNCTION = """
  function {name}({names}) result(text)
{arguments}    character(:), allocatable :: text
    interface
      type(c_ptr) function in_c({names}) bind(C, name="{name}")
        import
{inner}      end function
    end interface
    text = from_c(in_c({names}))
  end function"""

END = """
  function from_c(address) result(text)
    type(c_ptr), intent(in) :: address
    character(:), allocatable :: text
    character(kind=c_char), pointer :: letters(:)
    integer :: length
    call c_f_pointer(address, letters, [huge(length)])
    length = 0
    do while (letters(length + 1) /= c_null_char)
      length = length + 1
    end do
    allocate (character(length) :: text)
    text = transfer(letters(:length), text)
  end function
end module"""

DECLARATION = re.compile(r"(const )?(\w+) ?(\**)(\w+)(?:\[(\w+)\])?")


def parse(declaration: str) -> tuple[bool, str, str, str, str]:
    """Whether it is const, then its type, stars, name and count."""
    found = DECLARATION.fullmatch(declaration.strip())
    if not found:
        sys.exit(f"cannot read '{declaration}'")
    return bool(found[1]), found[2], found[3], found[4], found[5] or ""


def constants(header: str) -> dict[str, int]:
    values = {}
    for name, text in re.findall(r"^#define (GYRE_\w+) ([(\dI].*)$", header, re.MULTILINE):
        numbers = [int(number) for number in re.findall(r"-?\b\d+", text)] or [-(1 << 63)]
        values[name] = numbers[0] << sum(numbers[1:])
    for name, text in re.findall(r"\b(GYRE_\w+) = (\d+)", header):
        values[name] = int(text)
    return values


def constant_line(name: str, value: int) -> str:
    if abs(value) < 1 << 31:
        return f"  integer(c_int), parameter :: {name} = {value}"
    text = f"{value}_c_int64_t" if value > 0 else "ibset(0_c_int64_t, 63)"
    return f"  integer(c_int64_t), parameter :: {name} = {text}"


def struct_lines(name: str, body: str, values: dict[str, int]) -> list[str]:
    lines, size, alignment = [], 0, 1
    for statement in body.split(";")[:-1]:
        first, *others = statement.split(",")
        for declaration in [first] + [first.split()[0] + other for other in others]:
            _, c_type, stars, field, count = parse(declaration)
            c_type = "pointer" if stars else c_type
            kind, field_size = TYPES[c_type]
            zero = ZEROS.get(kind, ZEROS.get(c_type, f"{c_type}()" if "type" in kind else "0"))
            lines.append(f"    {kind} :: {field}{count and f'({count})'} = {zero}")
            size += -size % ALIGNMENTS[c_type] + field_size * int(values.get(count, count or 1))
            alignment = max(alignment, ALIGNMENTS[c_type])
    size += -size % alignment
    TYPES[name], ALIGNMENTS[name] = (f"type({name})", size), alignment
    lines[0] = lines[0].replace("struct_size = 0", f"struct_size = {size}")
    return ["", f"  type, bind(C) :: {name}", *lines, "  end type"]


def argument_line(declaration: str) -> str:
    is_const, c_type, stars, name, count = parse(declaration)
    if c_type == "void" and name not in HOST_ARRAYS:
        return f"type(c_ptr){', value' if stars == '*' else ''} :: {name}"
    kind = "type(*)" if c_type == "void" else TYPES[c_type][0]
    if not stars and not count:
        return f"{kind}, value :: {name}"
    is_list = c_type == "void" or name in LISTS or count
    # With no intent, a compiler lets the same array be input and output, and does not take the
    # arrays that a struct points to for unchanged.
    intent = ", intent(in)" if is_const and not kind.startswith("type") else ""
    return f"{kind}{intent}{', optional' * (name in OPTIONAL)} :: {name}{'(*)' if is_list else ''}"


def function_lines(name: str, arguments: list[str]) -> list[str]:
    names = ", ".join(parse(argument)[3] for argument in arguments)
    head = f"integer(c_int) function {name}({names}) bind(C)"
    wrapped = textwrap.wrap(head, 96, initial_indent=" " * 4, subsequent_indent=" " * 8)
    body = [f"      {argument_line(argument)}" for argument in arguments]
    return [" &\n".join(wrapped), "      import", *body, "    end function"]


def string_function(name: str, arguments: list[str]) -> str:
    lines = [argument_line(argument) + "\n" for argument in arguments]
    return STRING_FUNCTION.format(
        name=name,
        names=", ".join(parse(argument)[3] for argument in arguments),
        arguments="".join(" " * 4 + line for line in lines),
        inner="".join(" " * 8 + line for line in lines),
    )


def main() -> None:
    header = re.sub(r" */\*.*?\*/", "", HEADER.read_text(), flags=re.DOTALL)
    values = constants(header)
    lines = [START, ""] + [constant_line(name, value) for name, value in values.items()]
    header = " ".join(header.split())
    for pattern, kind, size in [
        (r"typedef enum (\w+)", "integer(c_int)", 4),
        (r"typedef uint64_t (\w+)", "integer(c_int64_t)", 8),
        (r"typedef void \(\*(\w+)", "type(c_funptr)", 8),
    ]:
        for name in re.findall(pattern, header):
            TYPES[name], ALIGNMENTS[name] = (kind, size), size
    lines += ["", "  ! The kinds of the handles."]
    for name in re.findall(r"typedef uint64_t (\w+)", header):
        lines.append(f"  integer, parameter :: {name} = c_int64_t")
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", header):
        lines += struct_lines(name, body, values)
    lines += ["", "  interface"]
    procedures = []
    for result, name, text in re.findall(
        r"GYRE_API (gyre_status |const char \*)(\w+)\((.*?)\);", header
    ):
        arguments = [] if text == "void" else text.split(",")
        if "char" in result:
            procedures.append(string_function(name, arguments))
        else:
            lines += function_lines(name, arguments)
    print("\n".join([*lines, "  end interface", "", "contains", *procedures, END]))


main()
