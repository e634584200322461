"""Teaching other libraries the suffix. Nothing of theirs is imported until it is asked for."""

import os
from contextlib import suppress
from typing import IO, Any

from bytepair._errors import BytepairError
from bytepair._file import BytepairFile
from bytepair._format.container import MAGIC, SUFFIX
from bytepair._format.levels import MIB
from bytepair._system import is_public, tar_owner
from bytepair._system.atomic import is_temporary_name
from bytepair._system.replacing import replacing

_NAME = "bytepair"
_TAR_NAME, _TAR_SUFFIX = "bpetar", f".tar{SUFFIX}"


def register() -> None:
    """Teach the .bpe suffix to shutil and, where they are installed, fsspec, smart_open and joblib.

    It holds for this process. A second call is harmless, and importing bytepair registers nothing.
    A `bytepair::` URL that ends in .bpe is not decompressed twice.
    """
    for teach in _teach_shutil, _teach_fsspec, _teach_smart_open, _teach_joblib:
        with suppress(ModuleNotFoundError):
            teach()


def _teach_fsspec() -> None:
    from fsspec.compression import register_compression

    from bytepair._fsspec.files import OwningFile

    def wrap(file: IO[bytes], mode: str = "rb", **options: Any) -> Any:
        return file if _is_from_our_url(file) else OwningFile(file, mode, **options)

    register_compression(_NAME, wrap, SUFFIX.removeprefix("."), force=True)


def _teach_smart_open() -> None:
    from smart_open.compression import get_supported_extensions, register_compressor

    if SUFFIX not in get_supported_extensions():  # a second registration logs a warning
        register_compressor(SUFFIX, BytepairFile)  # type: ignore[arg-type]


def _teach_joblib() -> None:
    from joblib import register_compressor
    from joblib.compressor import CompressorWrapper

    register_compressor(_NAME, CompressorWrapper(BytepairFile, MAGIC, SUFFIX), force=True)


def _teach_shutil() -> None:
    import shutil

    description = "tar file compressed with bytepair"
    _make_tar.supports_root_dir = True  # type: ignore[attr-defined]
    shutil.register_archive_format(_TAR_NAME, _make_tar, description=description)
    if not any(_TAR_SUFFIX in suffixes for _, suffixes, _ in shutil.get_unpack_formats()):
        shutil.register_unpack_format(_TAR_NAME, [_TAR_SUFFIX], _unpack_tar, None, description)


def _is_from_our_url(file: object) -> bool:
    """Whether it is a file of `bytepair::`, or one that a cache will write there."""
    system = getattr(file, "fs", None)
    while system is not None and getattr(system, "protocol", None) != _NAME:
        system = getattr(system, "fs", None)
    return system is not None or isinstance(file, BytepairFile)


def _make_tar(
    base_name: str | os.PathLike[str],
    base_dir: str,
    *,
    root_dir: str | os.PathLike[str] | None = None,
    owner: str | None = None,
    group: str | None = None,
    dry_run: bool = False,
    **_: object,
) -> str:
    import shutil
    import tarfile

    def adjusted(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
        if is_temporary_name(os.path.basename(member.name)):  # such as this archive
            return None
        for field, value in owner_fields.items():
            setattr(member, field, value)
        return member

    name = os.fspath(base_name) + _TAR_SUFFIX
    owner_fields = tar_owner(owner, group)
    top = os.path.join(root_dir or "", base_dir)
    if os.path.exists(name) and os.path.samefile(top, name):
        raise shutil.SameFileError(f"{name} is also the input, so it cannot be the output")
    if not dry_run:
        os.makedirs(os.path.dirname(name) or os.curdir, exist_ok=True)
        with (
            replacing(name, is_private=not _is_all_public(top)) as output,
            BytepairFile(output, "w") as file,
            tarfile.open(name, "w", file) as archive,  # given the name, tar skips the old archive
        ):
            archive.add(top, base_dir, filter=adjusted)
    return name if root_dir is None else os.path.abspath(name)


def _is_all_public(path: str) -> bool:
    """Whether everyone may read all that tar will read there. Like tar, it follows no link."""
    if os.path.islink(path):
        return True
    names = os.listdir(path) if os.path.isdir(path) else ()
    return is_public(path) and all(_is_all_public(os.path.join(path, name)) for name in names)


def _unpack_tar(name: str, folder: str, **options: Any) -> None:
    """`options` holds the caller's `filter`, if there is one."""
    import shutil
    import tarfile

    with BytepairFile(name) as file:
        try:
            archive = tarfile.TarFile(fileobj=file)
        except (tarfile.TarError, BytepairError) as error:
            raise shutil.ReadError(f"{name} is not a {_TAR_SUFFIX} archive: {error}") from None
        while file.read(MIB):  # verify it all, before a part of a member can replace a whole file
            pass
        with archive:
            archive.extractall(folder, **options)
