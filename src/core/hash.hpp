#pragma once

#include <ac3/core/bytes.hpp>

#include <string>

namespace ac3 {

enum class HashAlgorithm { md5, sha1, sha256 };

class Hasher {
public:
    explicit Hasher(HashAlgorithm algorithm);

    void update(ByteSpan bytes);
    /// Returns the lower-case hexadecimal digest, and resets the state.
    [[nodiscard]] std::string finish();

    /// Updates two MD5 hashers in little more than the time of one. MD5 is a single dependency chain, so a
    /// second, interleaved stream uses execution units that would be idle.
    static void update_md5_pair(Hasher& first, ByteSpan first_bytes, Hasher& second, ByteSpan second_bytes);

private:
    HashAlgorithm algorithm_;
    /// Nettle's context structure for `algorithm_`.
    Bytes context_;
};

/// Returns the lower-case hexadecimal digest of the bytes that `producer` writes to its sink.
[[nodiscard]] std::string hash_stream(HashAlgorithm hash_algorithm, const ByteProducer& producer);
[[nodiscard]] std::string hash_bytes(HashAlgorithm hash_algorithm, ByteSpan bytes);

} // namespace ac3
