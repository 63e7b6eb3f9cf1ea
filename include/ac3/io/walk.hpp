#pragma once

#include <ac3/core/parallel.hpp>
#include <ac3/io/node.hpp>
#include <ac3/io/progress.hpp>

#include <atomic>
#include <iterator>
#include <mutex>

namespace ac3::io {

inline constexpr std::size_t max_nesting_depth = 64;
inline constexpr std::uint64_t max_node_count = 2'000'000;
inline constexpr std::uint64_t max_decompressed_bytes = std::uint64_t{2} << 30;

/// Accumulates the node count and byte totals of one walk, and throws LimitError when a limit above is
/// exceeded.
class WalkBudget {
public:
    void count_node(const Node& node);
    [[nodiscard]] std::uint64_t get_node_count() const { return node_count_.load(std::memory_order_relaxed); }

private:
    std::atomic<std::uint64_t> node_count_ = 0;
    std::atomic<std::uint64_t> decompressed_bytes_ = 0;
    std::atomic<std::uint64_t> leaf_bytes_ = 0;
};

/// A visitor's return value: whether to traverse the children of the current node.
enum class WalkAction { visit_children, skip_children };

/// Whether an earlier walk has validated the same tree against the limits.
enum class Limits { unchecked, checked };

template <class Result>
using Visitor = std::function<WalkAction(const Node& node, std::vector<Result>& results)>;

namespace detail {

/// Above this node count (four times a retail disc), a walk first validates the whole tree against the
/// limits, so that it does not accumulate results for a tree that will be rejected.
inline constexpr std::uint64_t precheck_node_threshold = 250'000;
void check_limits(const Node& node, WalkBudget& budget, const Progress& progress);

template <class Result>
struct Walker {
    const Node& root;
    const Visitor<Result>& visitor;
    Progress& progress;
    std::atomic<bool> limits_checked;
    WalkBudget budget;
    std::mutex check_mutex;
    std::exception_ptr check_error;

    void visit_node(const Node& node, std::size_t depth, std::vector<Result>& results) {
        progress.throw_if_cancelled();
        budget.count_node(node);
        if (budget.get_node_count() > precheck_node_threshold && !limits_checked) {
            check_whole_tree();
        }
        if (visitor(node, results) == WalkAction::skip_children) {
            return;
        }
        // Depths 0 and 1 provide enough tasks for all threads; below them, scheduling overhead exceeds the
        // gain.
        if (depth < 2) {
            visit_children_in_parallel(node, depth, results);
            return;
        }
        for (std::size_t i = 0; i < node.get_child_count(); ++i) {
            visit_node(*node.open_child(i), depth + 1, results);
        }
    }

    void check_whole_tree() {
        const std::scoped_lock lock(check_mutex);
        if (check_error) {
            std::rethrow_exception(check_error);
        }
        try {
            if (WalkBudget tree_budget; !limits_checked) {
                check_limits(root, tree_budget, progress);
            }
        } catch (const Error&) {
            check_error = std::current_exception();
            throw;
        }
        limits_checked = true;
    }

    void visit_children_in_parallel(const Node& node, std::size_t depth, std::vector<Result>& results) {
        std::vector<std::vector<Result>> child_results(node.get_child_count());
        parallel_for(child_results.size(), [&](std::size_t i) {
            visit_node(*node.open_child(i), depth + 1, child_results[i]);
            progress.advance(depth == 0 ? 1 : 0);
        });
        std::size_t total_count = results.size();
        for (const auto& child_result : child_results) {
            total_count += child_result.size();
        }
        results.reserve(total_count);
        for (auto& child_result : child_results) {
            std::move(child_result.begin(), child_result.end(), std::back_inserter(results));
            child_result = std::vector<Result>();
        }
    }
};

} // namespace detail

/// Calls `visitor` concurrently for `root` and its descendants, enforcing the limits.
/// Returns the results that `visitor` appended, in pre-order regardless of the thread count.
template <class Result>
[[nodiscard]] std::vector<Result> walk(const Node& root, const char* stage, Progress& progress,
                                       const Visitor<Result>& visitor, Limits limits = Limits::unchecked) {
    progress.begin_stage(stage, root.get_child_count());
    std::vector<Result> results;
    detail::Walker<Result>{root, visitor, progress, limits == Limits::checked}.visit_node(root, 0, results);
    return results;
}

} // namespace ac3::io
