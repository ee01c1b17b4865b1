#include "saved/file/frames.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <zlib.h>

#include <algorithm>
#include <system_error>
#include <tuple>

#include "base/byte_reader.h"
#include "base/pg_version.h"
#include "saved/file/bytes.h"

namespace pgwisp::saved {
namespace {

/// Whatever takes the file for text changes its first byte or its line ends.
constexpr std::string_view signature = "\x89pgwisp\r\n\x1a\n";
constexpr std::size_t checksum_size = sizeof(std::uint32_t);
/// The format's version, PostgreSQL's, and the size of the file come between the two.
constexpr std::size_t header_size =
    signature.size() + 2 * sizeof(std::uint32_t) + sizeof(std::uint64_t) + checksum_size;

/// What is easily given in place of a saved state.
constexpr std::pair<std::string_view, std::string_view> look_alikes[] = {
    {"\x89pgwisp", "its line ends have been converted, as git does to a file that is not marked as binary"},
    {"\xef\xbf\xbdpgwisp", "it has been converted as if it were text"},
    {"\x1f\x8b", "it is compressed with gzip: unpack it first"},
    {"PK\3\4", "it is a zip archive: unpack it first"},
    {"version https://git-lfs", "it is a Git LFS pointer: run git lfs pull"},
    {"PGDMP", "it is an archive of pg_dump's: restore it with pg_restore"},
    {"", "it is not a file that --save wrote; SQL goes to --init"}};

[[noreturn]] void fail_call() { throw std::runtime_error(std::generic_category().message(errno)); }

/// The seed makes a frame that has changed places fail.
std::uint32_t checksum(std::string_view bytes, std::uint64_t seed = 0) {
  if (bytes.empty()) return seed;
  return crc32_z(static_cast<std::uint32_t>(seed), reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string_view before_checksum(std::string_view sealed) { return sealed.substr(0, sealed.size() - checksum_size); }

bool is_intact(std::string_view sealed, std::uint64_t seed = 0) {
  return checksum(before_checksum(sealed), seed) == load_big_endian<std::uint32_t>(sealed.end() - checksum_size);
}

void check_header(std::string_view file) {
  if (file.empty()) throw std::runtime_error("the file is empty");
  if (!signature.starts_with(file.substr(0, signature.size()))) {
    const auto is_like = [&](const auto& other) { return file.starts_with(other.first); };
    throw std::runtime_error(std::string(std::ranges::find_if(look_alikes, is_like)->second));
  }
  if (file.size() < header_size) throw std::runtime_error("the file is truncated: it ends inside its header");
  expect(is_intact(file.substr(0, header_size)), "its header fails its checksum");
  ByteReader header(file.substr(signature.size()));
  if (const auto version = header.read<std::uint32_t>(); version > format_version) {
    throw std::runtime_error(
        fmt::format("a newer pgwisp wrote it, in format {}; this one reads formats up to {}", version, format_version));
  }
  if (const auto version = header.read<std::int32_t>(); version != pg_version()) {
    throw std::runtime_error(
        fmt::format("it was saved with --pg-version {}, and this server has {}", version, pg_version()));
  }
  const auto size = header.read<std::uint64_t>();
  if (file.size() < size)
    throw std::runtime_error(fmt::format("the file is truncated: it has {} of its {} bytes", file.size(), size));
  expect(file.size() == size, "bytes have been added to it");
}

/// A frame's bytes with their checksum.
std::string_view take_sealed(Input& in) {
  const std::string_view bytes = in.bytes();
  return {bytes.data(), bytes.size() + in.take(checksum_size).size()};
}

}  // namespace

void damaged(std::string_view cause) { throw std::runtime_error(fmt::format("the file is damaged: {}", cause)); }

void FrameWriter::require_writable(const std::string& path) {
  const std::filesystem::path target = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  if (exists(target) && !is_regular_file(target)) throw std::runtime_error("it is not a regular file");
  if (access(target.parent_path().c_str(), W_OK | X_OK) != 0) fail_call();
}

FrameWriter::FrameWriter(const std::string& path)
    : path_(std::filesystem::weakly_canonical(std::filesystem::absolute(path))),
      draft_(path_.parent_path() / ".pgwisp-XXXXXX") {
  require_writable(path);
  file_ = FileDescriptor(mkostemp(draft_.data(), O_CLOEXEC));
  if (!file_.is_open()) fail_call();
}

FrameWriter::~FrameWriter() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

void FrameWriter::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file_.get(), bytes.data(), bytes.size());
    if (written < 0) fail_call();
    bytes.remove_prefix(written);
    size_ += written;
  }
}

std::uint64_t FrameWriter::add(std::string_view frame) {
  Buffer sealed;
  if (count_ == 0) sealed.append(header_size, '\0');
  put_bytes(sealed, frame);
  sealed.append_big_endian(checksum(frame, count_));
  write(sealed.view());
  return count_++;
}

void FrameWriter::finish() {
  Buffer header;
  header.append(signature);
  header.append_big_endian(format_version);
  header.append_big_endian<std::int32_t>(pg_version());
  header.append_big_endian(size_);
  header.append_big_endian(checksum(header.view()));
  if (lseek(file_.get(), 0, SEEK_SET) != 0) fail_call();
  write(header.view());

  // A file that is replaced keeps its permissions, and a new one gets the usual ones.
  const mode_t mask = umask(0);
  umask(mask);
  struct stat old{};
  std::ignore = fchmod(file_.get(), stat(path_.c_str(), &old) == 0 ? old.st_mode & 0777 : 0666 & ~mask);
  if (fsync(file_.get()) != 0 || rename(draft_.c_str(), path_.c_str()) != 0) fail_call();
  draft_.clear();
}

MappedFile::MappedFile(const std::string& path) {
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file.is_open() || fstat(file.get(), &status) != 0) fail_call();
  if (!S_ISREG(status.st_mode)) throw std::runtime_error("it is not a regular file");
  size_ = status.st_size;
  if (size_ > 0) address_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (address_ == MAP_FAILED) fail_call();
}

MappedFile::~MappedFile() {
  if (address_ != nullptr) munmap(address_, size_);
}

Frames::Frames(std::string_view file) {
  check_header(file);
  for (Input in(file.substr(header_size)); in.remaining() > 0;) frames_.push_back(take_sealed(in));
}

Frames::Frame Frames::take(std::uint64_t number) {
  expect(number < frames_.size() && !frames_[number].empty(), "a frame is missing");
  Frame frame;
  frame.sealed_ = std::exchange(frames_[number], {});
  frame.number_ = number;
  return frame;
}

void Frames::expect_all_taken() const {
  expect(std::ranges::all_of(frames_, &std::string_view::empty), "a frame belongs to nothing");
}

std::string_view Frames::Frame::checked() const {
  if (!is_intact(sealed_, number_)) damaged(fmt::format("frame {} fails its checksum", number_));
  return before_checksum(sealed_);
}

void Frames::reseal(std::string& file) {
  const auto seal = [&](std::string_view sealed, std::uint64_t seed) {
    store_big_endian(&file[sealed.end() - checksum_size - file.data()], checksum(before_checksum(sealed), seed));
  };
  Input in(file);
  seal(in.take(header_size), 0);
  for (std::uint64_t number = 0; in.remaining() > 0; ++number) seal(take_sealed(in), number);
}

}  // namespace pgwisp::saved
