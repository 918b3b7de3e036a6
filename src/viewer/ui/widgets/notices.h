// Toast notifications.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

namespace comarca {

/// Messages and errors shown over the viewport until they are clicked or displaced by newer ones.
/// Messages also expire after a while; errors do not.
class Notices {
 public:
  void tell(std::string message) { add({std::move(message), false}); }
  void fail(std::string message) { add({std::move(message), true}); }

  /// Runs `work`. If it throws, shows the error and returns false.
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
  /// Whether another frame is needed before the newest notice is visible.
  bool is_appearing() const { return frames_until_visible_ > 0; }
  /// Seconds until a message expires; nothing if there is no message.
  std::optional<double> next_expiry() const;
  void clear() { notices_.clear(); }

 private:
  struct Notice {
    std::string message;
    bool is_error;

    double expiry = 0;  ///< seconds on ImGui's clock
  };

  void add(Notice notice);

  std::vector<Notice> notices_;
  std::string last_message_;  ///< the newest non-error message, for UI tests (see probe.h)
  int frames_until_visible_ = 0;
};

}  // namespace comarca
