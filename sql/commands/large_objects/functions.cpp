// The functions for large objects, which libpq and pgJDBC call by the fast path.
#include <limits>

#include "sql/commands/access/acl.h"
#include "sql/commands/large_objects/definitions.h"
#include "sql/context/session_access.h"
#include "sql/context/transaction_resources.h"
#include "types/define.h"

namespace pgwisp::ddl::large_objects {
namespace {

using catalog::LargeObject;
using catalog::LargeObjects;
using storage::Snapshot;

constexpr std::int32_t write_mode = 0x20000;
constexpr std::int32_t read_mode = 0x40000;
/// The most that a bytea can hold.
constexpr std::int64_t longest_read = (1 << 30) - 5;

/// The latest state of the large objects, for one call.
class Latest {
 public:
  explicit Latest(CallFrame& frame) : snapshot_(statement_context(frame).transaction(), Snapshot::Kind::latest) {}
  LargeObjects* operator->() { return &objects_; }

 private:
  const Snapshot snapshot_;
  LargeObjects objects_{snapshot_};
};

void require_access(CallFrame& frame, const LargeObject& object, catalog::Privileges needed) {
  StatementContext& context = statement_context(frame);
  if ((catalog::held_privileges(context.catalog(), context.current_user(), object) & needed) == needed) return;
  if (!are_open_to_all(context))
    throw SqlError(SqlState::insufficient_privilege, "permission denied for large object {}", object.oid);
}

Oid create_as(CallFrame& frame, Oid wanted) {
  catalog::Transaction& catalog = statement_context(frame).catalog();
  Latest latest(frame);
  LargeObject object;
  object.owner = catalog.role();
  apply_default_privileges(Command(statement_context(frame)), object);
  object.oid = wanted;
  while (wanted == oid::none && (object.oid == oid::none || latest->find(object.oid))) object.oid = catalog.new_oid();
  latest->put(object);
  return object.oid;
}

Oid create_any(CallFrame& frame, std::int32_t /*mode*/) { return create_as(frame, oid::none); }

std::int32_t unlink_object(CallFrame& frame, Oid oid) {
  StatementContext& context = statement_context(frame);
  Latest latest(frame);
  const LargeObject object = latest->get(oid);
  if (!are_open_to_all(context)) require_owner(context, object);
  context.own_session().resources().close_large_objects([&](const OpenLargeObject& open) { return open.oid == oid; });
  latest->erase(object);
  return 1;
}

/// An object that is opened only for reading is read as the statement that opened it saw it.
std::unique_ptr<OpenLargeObject> opened(CallFrame& frame, Oid oid, std::int32_t mode) {
  if ((mode & (read_mode | write_mode)) == 0)
    throw SqlError(SqlState::invalid_parameter_value, "invalid flags for opening a large object: {}", mode);
  auto open = std::make_unique<OpenLargeObject>(oid);
  if ((mode & write_mode) != 0) {
    require_access(frame, Latest(frame)->get(oid), catalog::privilege::select | catalog::privilege::update);
  } else {
    open->snapshot.emplace(statement_context(frame).snapshot());
    require_access(frame, LargeObjects(*open->snapshot).get(oid), catalog::privilege::select);
  }
  return open;
}

std::int32_t open_object(CallFrame& frame, Oid oid, std::int32_t mode) {
  return statement_context(frame).own_session().resources().add_large_object(opened(frame, oid, mode));
}

OpenLargeObject& described(CallFrame& frame, std::int32_t descriptor) {
  return statement_context(frame).own_session().resources().large_object(descriptor);
}

OpenLargeObject& writable(CallFrame& frame, std::int32_t descriptor) {
  OpenLargeObject& open = described(frame, descriptor);
  if (!open.snapshot) return open;
  throw SqlError(SqlState::object_not_in_prerequisite_state, "large object descriptor {} was not opened for writing",
                 descriptor);
}

std::int32_t close_object(CallFrame& frame, std::int32_t descriptor) {
  const OpenLargeObject* closed = &described(frame, descriptor);
  statement_context(frame).own_session().resources().close_large_objects(
      [&](const OpenLargeObject& open) { return &open == closed; });
  return 0;
}

std::int64_t size_of(CallFrame& frame, const OpenLargeObject& open) {
  return open.snapshot ? LargeObjects(*open.snapshot).size(open.oid) : Latest(frame)->size(open.oid);
}

std::int64_t seek_to(OpenLargeObject& open, std::int64_t position) {
  if (position < 0 || position > LargeObjects::max_size)
    throw SqlError(SqlState::invalid_parameter_value, "invalid large object seek target: {}", position);
  return open.position = position;
}

std::int64_t seek_far(CallFrame& frame, std::int32_t descriptor, std::int64_t offset, std::int32_t whence) {
  OpenLargeObject& open = described(frame, descriptor);
  if (whence < 0 || whence > 2) throw SqlError(SqlState::invalid_parameter_value, "invalid whence setting: {}", whence);
  const std::uint64_t origin = whence == 0 ? 0 : whence == 1 ? open.position : size_of(frame, open);
  return seek_to(open, static_cast<std::int64_t>(origin + static_cast<std::uint64_t>(offset)));
}

std::int32_t near_position(std::int64_t position, std::string_view function, std::int32_t descriptor) {
  if (std::in_range<std::int32_t>(position)) return static_cast<std::int32_t>(position);
  throw SqlError(SqlState::numeric_value_out_of_range, "{} result out of range for large-object descriptor {}",
                 function, descriptor);
}

std::int32_t seek_near(CallFrame& frame, std::int32_t descriptor, std::int32_t offset, std::int32_t whence) {
  return near_position(seek_far(frame, descriptor, offset, whence), "lo_lseek", descriptor);
}

std::int64_t tell_far(CallFrame& frame, std::int32_t descriptor) { return described(frame, descriptor).position; }

std::int32_t tell_near(CallFrame& frame, std::int32_t descriptor) {
  return near_position(tell_far(frame, descriptor), "lo_tell", descriptor);
}

Bytea read_open(CallFrame& frame, OpenLargeObject& open, std::int64_t most) {
  const Snapshot latest(statement_context(frame).transaction(), Snapshot::Kind::latest);
  const LargeObjects objects(open.snapshot ? *open.snapshot : latest);
  const std::int64_t size = std::max<std::int64_t>(0, std::min(most, objects.size(open.oid) - open.position));
  if (size > longest_read) throw SqlError(SqlState::program_limit_exceeded, "large object read request is too large");
  const std::span<char> bytes(frame.arena().allocate(size), size);
  objects.read(open.oid, std::exchange(open.position, open.position + size), bytes);
  return {bytes.data(), bytes.size()};
}

Bytea read_bytes(CallFrame& frame, std::int32_t descriptor, std::int32_t most) {
  return read_open(frame, described(frame, descriptor), most);
}

Bytea get_all(CallFrame& frame, Oid oid) {
  return read_open(frame, *opened(frame, oid, read_mode), LargeObjects::max_size);
}

Bytea get_part(CallFrame& frame, Oid oid, std::int64_t offset, std::int32_t most) {
  if (most < 0) throw SqlError(SqlState::invalid_parameter_value, "requested length cannot be negative");
  const std::unique_ptr<OpenLargeObject> open = opened(frame, oid, read_mode);
  seek_to(*open, offset);
  return read_open(frame, *open, most);
}

void write_open(CallFrame& frame, OpenLargeObject& open, Bytea bytes) {
  if (open.position + std::ssize(bytes) > LargeObjects::max_size)
    throw SqlError(SqlState::invalid_parameter_value, "invalid large object write request size: {}", bytes.size());
  Latest(frame)->write(open.oid, open.position, bytes);
  open.position += std::ssize(bytes);
}

std::int32_t write_bytes(CallFrame& frame, std::int32_t descriptor, Bytea bytes) {
  write_open(frame, writable(frame, descriptor), bytes);
  return static_cast<std::int32_t>(bytes.size());
}

Void put_part(CallFrame& frame, Oid oid, std::int64_t offset, Bytea bytes) {
  const std::unique_ptr<OpenLargeObject> open = opened(frame, oid, write_mode);
  seek_to(*open, offset);
  write_open(frame, *open, bytes);
  return {};
}

Oid create_from(CallFrame& frame, Oid wanted, Bytea bytes) {
  const Oid oid = create_as(frame, wanted);
  Latest(frame)->write(oid, 0, bytes);
  return oid;
}

template <class Size>
std::int32_t truncate_to(CallFrame& frame, std::int32_t descriptor, Size size) {
  const OpenLargeObject& open = writable(frame, descriptor);
  if (const std::int64_t wide = size; wide < 0 || wide > LargeObjects::max_size)
    throw SqlError(SqlState::invalid_parameter_value, "invalid large object truncation target: {}", size);
  Latest(frame)->resize(open.oid, size);
  return 0;
}

constexpr auto large_object_functions =
    builtins(function<create_as>("lo_create").volatile_(), function<create_any>("lo_creat").volatile_(),
             function<create_from>("lo_from_bytea").volatile_(), function<unlink_object>("lo_unlink").volatile_(),
             function<open_object>("lo_open").volatile_(), function<close_object>("lo_close").volatile_(),
             function<read_bytes>("loread").volatile_(), function<write_bytes>("lowrite").volatile_(),
             function<seek_near>("lo_lseek").volatile_(), function<seek_far>("lo_lseek64").volatile_(),
             function<tell_near>("lo_tell").volatile_(), function<tell_far>("lo_tell64").volatile_(),
             function<truncate_to<std::int32_t>>("lo_truncate").volatile_(),
             function<truncate_to<std::int64_t>>("lo_truncate64").volatile_(), function<get_all>("lo_get").volatile_(),
             function<get_part>("lo_get").volatile_(), function<put_part>("lo_put").volatile_());

}  // namespace
}  // namespace pgwisp::ddl::large_objects

namespace pgwisp::ddl {

extern constinit const Module large_object_module{.functions = large_objects::large_object_functions};

}  // namespace pgwisp::ddl
