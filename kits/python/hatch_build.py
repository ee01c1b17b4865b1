"""Puts the server into the wheel: the one in $PGWISP_PREBUILT, a folder that scripts/package fills, or a new build."""

import os
import platform
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AddServer(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if prebuilt := os.environ.get("PGWISP_PREBUILT"):
            # It is linked statically, so it runs with any C library.
            binary, machine = Path(prebuilt, "pgwisp"), os.environ.get("PGWISP_MACHINE", platform.machine())
            tags = f"manylinux_2_17_{machine}.manylinux2014_{machine}.musllinux_1_1_{machine}"
            build_data["extra_metadata"][str(Path(prebuilt, "NOTICES"))] = "NOTICES"
        else:
            subprocess.run([Path(self.root, "scripts", "build")], check=True)
            binary, tags = Path(self.root, "build", "pgwisp"), sysconfig.get_platform().replace("-", "_")
        build_data["shared_scripts"][str(binary)] = "pgwisp"
        build_data.update(pure_python=False, tag=f"py3-none-{tags}")
