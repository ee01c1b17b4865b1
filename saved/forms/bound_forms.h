#pragma once

#include "catalog/bound/query.h"
#include "saved/forms/describe.h"

/// The parts of bound trees that objects hold.
namespace pgwisp::saved {

const Form& form_for(Tag<bound::Command>);
const Form& form_for(Tag<bound::ExprPtr>);
const Form& form_for(Tag<bound::Query>);
const Form& form_for(Tag<bound::SortOrder>);
const Form& form_for(Tag<bound::ValueType>);

}  // namespace pgwisp::saved
