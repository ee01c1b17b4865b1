#include "saved/values/value_forms.h"

#include "runtime/interrupts.h"

namespace pgwisp::saved {

void ValueForm::write(Buffer& out, Datum value) const {
  out.append('\0');
  if (value.is_null()) return;
  const std::size_t start = out.size();
  encode(out, value);
  const std::size_t size = out.size() - start;
  if (size + 1 < 0x80) {
    out.data()[start - 1] = static_cast<char>(size + 1);
    return;
  }
  const std::string encoded(out.view().substr(start));
  out.truncate(start - 1);
  put_number(out, size + 1);
  out.append(encoded);
}

const ValueForm& ValueForms::of(Oid type) {
  check_stack_depth();
  const std::lock_guard lock(mutex_);
  if (const auto found = forms_.find(type); found != forms_.end()) return *found->second;
  const Type* described = context_.find_type(type);
  expect(described != nullptr, "a value has no type");
  if (described->kind == TypeKind::domain) return of(context_.base_type(type).oid);
  if (const auto* made = context_.objects().find<catalog::UserType>(type); made != nullptr && made->base)
    return of(made->base->lender);
  std::unique_ptr<ValueForm> form = make_container_form(*described, *this);
  if (form == nullptr) form = make_scalar_form(*described, *this);
  return *forms_.emplace(type, std::move(form)).first->second;
}

}  // namespace pgwisp::saved
