#include "disc/sector_view.hpp"

#include <algorithm>

namespace ac3::disc {
namespace {

class ExtentView final : public io::RandomAccess {
public:
    explicit ExtentView(std::vector<ViewExtent> extents) : extents_(std::move(extents)) {
        for (const ViewExtent& extent : extents_) {
            size_ += extent.size;
        }
    }

    [[nodiscard]] std::uint64_t size() const override { return size_; }

    void read_into(std::uint64_t offset, MutableByteSpan out) const override {
        require_range(offset, out.size());
        for (const ViewExtent& extent : extents_) {
            if (offset < extent.size && !out.empty()) {
                const std::size_t count = std::min<std::uint64_t>(out.size(), extent.size - offset);
                extent.read_into(offset, out.first(count));
                out = out.subspan(count);
            }
            offset -= std::min(offset, extent.size);
        }
    }

private:
    std::vector<ViewExtent> extents_;
    std::uint64_t size_ = 0;
};

} // namespace

void read_payloads(const Track& track, const PayloadFormat& format, std::uint64_t position,
                   MutableByteSpan out) {
    std::size_t payload_offset = position % format.size;
    const std::uint64_t count = out.empty() ? 0 : divide_round_up(payload_offset + out.size(), format.size);
    track.for_each_sector(position / format.size, count, [&](std::uint64_t number, MutableByteSpan sector) {
        const ByteSpan payload = format.extract_payload(number, sector).subspan(payload_offset);
        const std::size_t copy_size = std::min(payload.size(), out.size());
        std::copy_n(payload.data(), copy_size, out.data());
        out = out.subspan(copy_size);
        payload_offset = 0;
    });
}

io::RandomAccessPtr open_view(std::vector<ViewExtent> extents) {
    return std::make_shared<ExtentView>(std::move(extents));
}

} // namespace ac3::disc
