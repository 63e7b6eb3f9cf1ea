#include "mod/content_hash.hpp"

#include <xxhash.h>

namespace ac3::mod {

ContentHash hash_content(ByteSpan bytes) {
    return ContentHash{XXH3_64bits(bytes.data(), bytes.size())};
}

ContentHash hash_streamed_content(const ByteProducer& producer) {
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (!state) {
        throw std::bad_alloc();
    }
    XXH3_64bits_reset(state.get());
    producer([&](ByteSpan chunk) { XXH3_64bits_update(state.get(), chunk.data(), chunk.size()); });
    return ContentHash{XXH3_64bits_digest(state.get())};
}

ContentHash hash_file_content(const io::RandomAccess& file) {
    return hash_streamed_content([&](const ByteSink& sink) { file.stream_range(0, file.size(), sink); });
}

} // namespace ac3::mod
