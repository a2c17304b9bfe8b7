#pragma once

#include "lib/flow/Links.h"
#include "lib/reuse/Footprint.h"

#include <map>

namespace revz {

/// What the shaders' solver has asked about the host, and was told. Finding an answer reads far more host
/// code than the answer depends on, and asking again is far less work than solving again.
struct Transcript {
  struct Question {
    enum class Topic : uint8_t { Pipeline, Binding, HostValues, Space };

    Topic About = Topic::Pipeline;
    uint32_t UnitIndex = 0;
    uint32_t NodeId = 0;

    auto operator<=>(const Question &) const = default;
  };

  std::map<Question, uint64_t> Answers; ///< As hashes.
  KnownBindings Bound;
  Footprint Read;

  void add(Transcript More);
};

/// Links that keep a transcript, and a read log of their own.
class TranscribedLinks : public Links {
public:
  TranscribedLinks(const Program &Code, const Links &Other, KnownBindings Bound);

  std::vector<const Unit *> pipelineOf(const Unit &Shader) const override;
  Binding bindingOf(Node Resource) const override;
  std::vector<Node> hostValuesOf(Node Uniform) const override;
  Space spaceOf(Node Place) const override;

  void ask(const Transcript::Question &Again) const;
  Transcript transcript() const;

private:
  template <typename Answerer>
  auto transcribe(Transcript::Question::Topic About, const Unit &Code, uint32_t NodeId, Answerer Ask) const;

  // What one log has heard being worked out, the other must not get from a memo.
  Program Own;
  Links Inner;
  mutable ReadLog Log;
  mutable std::map<Transcript::Question, uint64_t> Answers;
};

} // namespace revz
