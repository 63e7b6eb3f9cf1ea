#include "core/hash.hpp"

#include <fmt/format.h>
#include <nettle/nettle-meta.h>

namespace ac3 {
namespace {

const nettle_hash& get_nettle_hash(HashAlgorithm hash_algorithm) {
    switch (hash_algorithm) {
    case HashAlgorithm::md5: return nettle_md5;
    case HashAlgorithm::sha1: return nettle_sha1;
    case HashAlgorithm::sha256: break;
    }
    return nettle_sha256;
}

} // namespace

Hasher::Hasher(HashAlgorithm algorithm)
    : algorithm_(algorithm), context_(get_nettle_hash(algorithm).context_size) {
    get_nettle_hash(algorithm_).init(context_.data());
}

void Hasher::update(ByteSpan bytes) {
    if (!bytes.empty()) {
        get_nettle_hash(algorithm_).update(context_.data(), bytes.size(), bytes.data());
    }
}

std::string Hasher::finish() {
    const nettle_hash& hash = get_nettle_hash(algorithm_);
    Bytes digest(hash.digest_size);
    hash.digest(context_.data(), digest.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string hash_stream(HashAlgorithm hash_algorithm, const ByteProducer& producer) {
    Hasher hasher(hash_algorithm);
    producer([&](ByteSpan bytes) { hasher.update(bytes); });
    return hasher.finish();
}

std::string hash_bytes(HashAlgorithm hash_algorithm, ByteSpan bytes) {
    return hash_stream(hash_algorithm, [bytes](const ByteSink& sink) { sink(bytes); });
}

} // namespace ac3
