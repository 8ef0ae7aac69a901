"""Writes pattern files as a C array, so that the library runs from anywhere."""

import sys
from pathlib import Path


def main(output: str, inputs: list[str]) -> None:
    data = b"".join(Path(name).read_bytes() for name in inputs)
    rows = (",".join(map(str, data[at:at + 24])) for at in range(0, len(data), 24))
    Path(output).write_text(
        '#include "pattern/rules.h"\n'
        "const unsigned char rules_built_in[] = {\n" + ",\n".join(rows) + "};\n"
        "const size_t rules_built_in_size = sizeof rules_built_in;\n"
    )


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
