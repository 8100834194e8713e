#pragma once

#include <string>

#include "host/run/session.hpp"

namespace metaopt::runner {

/// Throws an InputError if an output cannot be written, or would replace an input, another output or a checkpoint.
/// `also_read` are the inputs besides the session's, under their options' names.
void check_output_paths(const host::OutputOptions& outputs, const host::Session& session,
                        const host::Options& also_read);

/// Throws an InputError if the file is a checkpoint. Another run may have put one there while this one was searching.
void refuse_to_replace_checkpoint(const std::string& option, const std::string& path);

}  // namespace metaopt::runner
