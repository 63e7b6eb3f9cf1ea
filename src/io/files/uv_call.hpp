#pragma once

#include <uv.h>

namespace ac3::io {

/// Makes a synchronous libuv call, and returns its result.
template <class... Parameters, class... Arguments>
int call_file_function(int (*function)(uv_loop_t*, uv_fs_t*, Parameters...), uv_fs_t& request,
                       Arguments... arguments) {
    const int result = function(nullptr, &request, arguments..., nullptr);
    uv_fs_req_cleanup(&request);
    return result;
}

} // namespace ac3::io
