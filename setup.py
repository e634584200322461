"""The C extension and unbpe. Everything else about the build is in pyproject.toml."""

import os
import re
import shutil
import sys
from glob import glob
from pathlib import Path

from setuptools import Command, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import LinkError, PlatformError

NATIVE = "bytepair/_native"
NATIVE_SOURCES = sorted(glob(f"{NATIVE}/**/*.c", recursive=True))
STANDALONE = "bytepair/standalone"

GNU_FLAGS = ["-std=c11", "-O3", "-fvisibility=hidden"]
# gcc spills AVX2 registers as if Windows aligned the stack for them (its bug 54412).
MINGW_FLAGS = [*GNU_FLAGS, "-Wa,-muse-unaligned-vector-move"]
GNU_TRIMMING = ["-Wl,--gc-sections", "-s"]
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


class BuildUnbpe(Command):
    """It takes the place of build_scripts, whose folder every installer puts on the PATH."""

    def initialize_options(self):
        self.build_dir = None

    def finalize_options(self):
        self.set_undefined_options("build", ("build_scripts", "build_dir"))

    def get_source_files(self):
        return []  # MANIFEST.in has them

    def run(self):
        self.run_command("build_ext")
        build = self.get_finalized_command("build_ext")
        compiler, flags = build.compiler, build.extensions[0].extra_compile_args
        system = "windows" if build.plat_name.startswith("win") else "posix"
        sources = [f"{STANDALONE}/{name}.c" for name in ("unbpe", "bpe", "crc", "index", system)]
        codecs = [path for path in NATIVE_SOURCES if Path(path).parent.name != "python"]
        objects = []
        if compiler.compiler_type == "msvc":
            # The extension's objects need the runtime DLL that lies beside python.exe.
            sources, flags = sources + codecs, [*flags, "/MT", "/Gy"]
        else:
            objects = compiler.object_filenames(codecs, output_dir=build.build_temp)
        folder = os.path.join(build.build_temp, "unbpe")
        objects += compiler.compile(sources, folder, include_dirs=[NATIVE], extra_postargs=flags)

        def link(*options):
            compiler.link_executable(objects, "unbpe", self.build_dir, extra_postargs=options)

        # Each linker drops the encoders, which nothing calls.
        if compiler.compiler_type == "msvc":
            link("wsetargv.obj")  # it expands wildcards
        elif system == "windows":
            link(*GNU_TRIMMING, "-municode", "-static")
        elif sys.platform == "darwin":
            link("-Wl,-dead_strip")
        else:
            try:
                link(*GNU_TRIMMING, "-static")
            except LinkError:
                self.warn("there is no static C library, so unbpe will need the shared one")
                link(*GNU_TRIMMING)


setup(
    ext_modules=[
        Extension(
            "bytepair._core",
            sources=NATIVE_SOURCES,
            depends=sorted(glob(f"{NATIVE}/**/*.h", recursive=True)),
            include_dirs=[NATIVE],
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            extra_compile_args=GNU_FLAGS,
            py_limited_api=True,
        )
    ],
    scripts=[f"{STANDALONE}/unbpe.c"],  # without an entry here, setuptools skips build_scripts
    cmdclass={"build_ext": BuildExtension, "build_scripts": BuildUnbpe},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
