include(CheckCXXSourceCompiles)
include(CMakePushCheckState)

option(PGNKIT_STATIC_LIBARCHIVE "Link libarchive statically where that works" ON)

pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET GLOBAL libisal)
find_package(BZip2 REQUIRED)
find_package(Iconv REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(LibArchive REQUIRED)

# The shared libarchive loads libxml2 and ICU, which adds 2 ms to every start. Its zip, 7z and tar readers
# need neither, nor libacl and LZ4. The test makes a shared object, as the Python module must hold it too.
set(archive_libraries LibArchive::LibArchive)
if(PGNKIT_STATIC_LIBARCHIVE)
  find_library(PGNKIT_ARCHIVE_STATIC libarchive.a)
  find_library(PGNKIT_NETTLE nettle)
  find_package(ZLIB QUIET)
  if(PGNKIT_ARCHIVE_STATIC AND PGNKIT_NETTLE AND ZLIB_FOUND)
    set(static_libraries ${PGNKIT_ARCHIVE_STATIC} ${PGNKIT_NETTLE} ${ZLIB_LIBRARIES} ${BZIP2_LIBRARIES}
                         ${LIBLZMA_LIBRARIES} ${zstd_LINK_LIBRARIES})
    cmake_push_check_state(RESET)
    set(CMAKE_REQUIRED_INCLUDES ${LibArchive_INCLUDE_DIRS})
    set(CMAKE_REQUIRED_LIBRARIES ${static_libraries})
    set(CMAKE_REQUIRED_FLAGS -fPIC)
    set(CMAKE_REQUIRED_LINK_OPTIONS -shared LINKER:--no-undefined,--exclude-libs,ALL)
    check_cxx_source_compiles([[
      #include <archive.h>
      int main() {
        archive* reader = archive_read_new();
        archive_read_support_format_zip(reader);
        archive_read_support_format_7zip(reader);
        archive_read_support_format_tar(reader);
        return archive_read_open1(reader);
      }]] PGNKIT_STATIC_LIBARCHIVE_FITS)
    cmake_pop_check_state()
    if(PGNKIT_STATIC_LIBARCHIVE_FITS)
      set(archive_libraries ${static_libraries})
    endif()
  endif()
endif()

pgnkit_library(io
  SOURCES archive_reader.cpp container.cpp decoders.cpp decompress.cpp encoders.cpp input_file.cpp listing.cpp
          names.cpp output.cpp output_file.cpp pzstd.cpp scratch_file.cpp spool.cpp stream.cpp transcode.cpp
          unpacker.cpp
  PRIVATE ${archive_libraries} PkgConfig::zstd PkgConfig::isal BZip2::BZip2 LibLZMA::LibLZMA Iconv::Iconv fmt::fmt)
target_include_directories(pgnkit_io PRIVATE ${LibArchive_INCLUDE_DIRS})
