#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

namespace comarca {

/// Messages and errors, shown over the picture until they are clicked away or pushed out. Plain
/// messages also go by themselves.
class Notices {
 public:
  void tell(std::string message) { add({std::move(message), false}); }
  void fail(std::string message) { add({std::move(message), true}); }

  /// Runs `work`, and shows the error if it throws. Returns whether it went well.
  template <class Work>
  bool attempt(Work work) {
    try {
      work();
      return true;
    } catch (const std::exception& error) {
      fail(error.what());
      return false;
    }
  }

  void draw(glm::vec2 bottom_right);
  /// Whether another frame is needed to show the newest.
  bool is_appearing() const { return frames_owed_ > 0; }
  /// Seconds until a message is due to go; none if never.
  std::optional<double> next_expiry() const;
  void clear() { notices_.clear(); }

 private:
  struct Notice {
    std::string message;
    bool is_error;

    double expiry = 0;  ///< on ImGui's clock
  };

  void add(Notice notice);

  std::vector<Notice> notices_;
  std::string last_message_;
  int frames_owed_ = 0;
};

}  // namespace comarca
