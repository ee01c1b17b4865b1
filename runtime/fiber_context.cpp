#include "runtime/fiber_context.h"

#include <cxxabi.h>
#include <boost/context/detail/fcontext.hpp>
#include <utility>

#include "base/memory_ledger.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#define WITH_ASAN(call) call
#else
#define WITH_ASAN(call)
#endif

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#define WITH_TSAN(call) call
#else
#define WITH_TSAN(call)
#endif

namespace pgwisp {
namespace {

namespace context = boost::context::detail;

/// What is left when `check_stack_depth` refuses: room for unwinding, and for libraries that do not check.
constexpr std::size_t spare_stack = 1 << 20;
constexpr int work_until_first_poll = 1024;

}  // namespace

FiberContext::FiberContext(Task& task, std::function<void()> body)
    : body_(std::move(body)),
      other_side_(context::make_fcontext(stack_.top(), FiberStack::size,
                                         [](context::transfer_t from) {
                                           auto* self = static_cast<FiberContext*>(from.data);
                                           self->other_side_ = from.fctx;
                                           self->run();
                                         })),
      running_task_{&task, reinterpret_cast<std::uintptr_t>(stack_.bottom()) + spare_stack, work_until_first_poll} {}

bool FiberContext::enter() {
  [[maybe_unused]] void* fake_stack = nullptr;
  swap_thread_state();
  WITH_ASAN(__sanitizer_start_switch_fiber(&fake_stack, stack_.bottom(), FiberStack::size));
  WITH_TSAN(annotations_.caller_fiber = __tsan_get_current_fiber());
  WITH_TSAN(if (annotations_.own_fiber == nullptr) annotations_.own_fiber = __tsan_create_fiber(0));
  void* const target = other_side_;
  WITH_TSAN(__tsan_switch_to_fiber(annotations_.own_fiber, 0));
  other_side_ = context::jump_fcontext(target, this).fctx;
  WITH_ASAN(__sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr));
  WITH_TSAN(if (finished_) __tsan_destroy_fiber(annotations_.own_fiber));
  swap_thread_state();
  return finished_;
}

void FiberContext::leave() {
  [[maybe_unused]] void* fake_stack = nullptr;
  void* const target = other_side_;
  WITH_ASAN(__sanitizer_start_switch_fiber(finished_ ? nullptr : &fake_stack, annotations_.caller_bottom,
                                           annotations_.caller_size));
  WITH_TSAN(__tsan_switch_to_fiber(annotations_.caller_fiber, 0));
  other_side_ = context::jump_fcontext(target, nullptr).fctx;
  WITH_ASAN(__sanitizer_finish_switch_fiber(fake_stack, &annotations_.caller_bottom, &annotations_.caller_size));
}

void FiberContext::run() noexcept {
  WITH_ASAN(__sanitizer_finish_switch_fiber(nullptr, &annotations_.caller_bottom, &annotations_.caller_size));
  body_();
  body_ = nullptr;
  finished_ = true;
  leave();
}

void FiberContext::swap_thread_state() {
  std::swap(running_task, running_task_);
  std::swap(memory::task_bytes, task_bytes_);
  // Asking the C++ library each time takes two calls into other shared objects.
  thread_local constinit ExceptionState* in_flight = nullptr;
  if (in_flight == nullptr) in_flight = reinterpret_cast<ExceptionState*>(abi::__cxa_get_globals());
  std::swap(*in_flight, exceptions_);
}

}  // namespace pgwisp
