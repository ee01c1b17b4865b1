#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_descriptor.h"

/// The outside of a saved state: a header, and then frames of bytes, each with a checksum.
namespace pgwisp::saved {

/// It changes only when this outside does, or the meaning of something that a file already holds.
inline constexpr std::uint32_t format_version = 1;

/// Writes a file beside the path, which takes its place only when it is whole. Errors are `std::runtime_error`s.
class FrameWriter {
 public:
  /// Raises the error that the path alone would cause.
  static void require_writable(const std::string& path);

  explicit FrameWriter(const std::string& path);
  FrameWriter(const FrameWriter&) = delete;
  FrameWriter& operator=(const FrameWriter&) = delete;
  ~FrameWriter();

  /// Returns its number.
  std::uint64_t add(std::string_view frame);
  void finish();

 private:
  void write(std::string_view bytes);

  std::filesystem::path path_;
  /// Empty once it has been renamed.
  std::string draft_;
  FileDescriptor file_;
  std::uint64_t size_ = 0;
  std::uint64_t count_ = 0;
};

/// A whole file in memory.
class MappedFile {
 public:
  explicit MappedFile(const std::string& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }

 private:
  void* address_ = nullptr;
  std::size_t size_ = 0;
};

/// The frames of a file, whose bytes it borrows.
class Frames {
 public:
  /// Its bytes can be had only by checking them, which any thread may do.
  class Frame {
   public:
    std::string_view checked() const;
    /// With the checksum.
    std::size_t size() const { return sealed_.size(); }

   private:
    friend class Frames;
    std::string_view sealed_;
    std::uint64_t number_ = 0;
  };

  /// Throws the cause unless the header is that of a whole file which this process can load.
  explicit Frames(std::string_view file);

  std::size_t size() const { return frames_.size(); }
  /// Each can be taken once.
  Frame take(std::uint64_t number);
  void expect_all_taken() const;

  /// For tests of what lies behind the checksums: makes them agree with whatever the bytes are.
  static void reseal(std::string& file);

 private:
  std::vector<std::string_view> frames_;
};

}  // namespace pgwisp::saved
