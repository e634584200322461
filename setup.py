"""The C extension. Everything else about the build is in pyproject.toml."""

import os
import re
import shutil
from glob import glob

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import PlatformError

GNU_FLAGS = ["-std=c11", "-O3", "-fvisibility=hidden"]
# gcc spills AVX2 registers as if Windows aligned the stack for them (its bug 54412).
MINGW_FLAGS = [*GNU_FLAGS, "-Wa,-muse-unaligned-vector-move"]
CLANG_CL_FLAGS = ["/std:c11", "/clang:-O3"]
NO_CLANG_CL = (
    "bytepair's kernels need clang-cl, since Microsoft's cl cannot compile them. In the Visual"
    ' Studio Installer add "C++ Clang Compiler for Windows", or put LLVM on the PATH.'
)


def find_clang_cl(cl):
    """On the PATH, or where Visual Studio keeps it: in Tools/Llvm, beside cl's Tools/MSVC."""
    tools = cl.rpartition(f"{os.sep}MSVC{os.sep}")[0]
    bundled = os.path.join(tools, "Llvm", "x64", "bin")
    if found := shutil.which("clang-cl") or shutil.which("clang-cl", path=bundled):
        return found
    raise PlatformError(NO_CLANG_CL)


class BuildExtension(build_ext):
    def get_ext_filename(self, fullname):
        """From Python 3.15 on the suffix names the platform, and older Pythons do not find that."""
        return re.sub(r"\.abi3-[^.]+", ".abi3", super().get_ext_filename(fullname))

    def build_extension(self, extension):
        if self.compiler.compiler_type == "msvc":
            self.compiler.initialize()
            self.compiler.cc = find_clang_cl(self.compiler.cc)
            self.compiler.compile_options.remove("/GL")  # only cl has it
            extension.extra_compile_args = CLANG_CL_FLAGS
        elif self.plat_name.startswith("win"):
            extension.extra_compile_args = MINGW_FLAGS
            extension.extra_link_args = ["-static-libgcc"]  # Windows does not have gcc's DLL
        super().build_extension(extension)


setup(
    ext_modules=[
        Extension(
            "bytepair._core",
            sources=sorted(glob("bytepair/_native/**/*.c", recursive=True)),
            depends=sorted(glob("bytepair/_native/**/*.h", recursive=True)),
            include_dirs=["bytepair/_native"],
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            extra_compile_args=GNU_FLAGS,
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildExtension},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
