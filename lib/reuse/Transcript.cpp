#include "lib/reuse/Transcript.h"

#include "lib/source/Hash.h"

namespace revz {

using Topic = Transcript::Question::Topic;

static uint64_t digestOf(Space Answer) { return static_cast<uint64_t>(Answer); }
static uint64_t digestOf(const Binding &Answer) {
  return hashOf(Answer.HoldsDepth, Answer.DepthSpace, Answer.Why.Text);
}
static uint64_t digestOf(const Unit *Answer) {
  return hashOf(Answer->path(), Answer->string(Answer->info().Label));
}
/// Whoever takes the node reads it, in a log that tells whether it has changed.
static uint64_t digestOf(Node Answer) {
  return hashOf(Answer.path(), Answer.enclosing(Op::Function).text(), Answer.text());
}

template <typename T> static uint64_t digestOf(const std::vector<T> &Answer) {
  uint64_t Digest = 0;
  for (const T &Each : Answer)
    Digest = hashOf(Digest, digestOf(Each));
  return Digest;
}

void Transcript::add(Transcript More) {
  Answers.merge(More.Answers);
  Bound.merge(More.Bound);
  Read.add(More.Read.Facts);
}

TranscribedLinks::TranscribedLinks(const Program &Code, const Links &Other, KnownBindings Bound)
    : Links(Code, Other), Own(Code), Inner(Own, Other, std::move(Bound)),
      Log(Code.units(), /*HearsShaders=*/false) {}

template <typename Answerer>
auto TranscribedLinks::transcribe(Topic About, const Unit &Code, uint32_t NodeId, Answerer Ask) const {
  const auto Hearing = Log.listen();
  auto Answer = Ask();
  Answers[{About, static_cast<uint32_t>(&Code - Own.units().data()), NodeId}] = digestOf(Answer);
  return Answer;
}

std::vector<const Unit *> TranscribedLinks::pipelineOf(const Unit &Shader) const {
  return transcribe(Topic::Pipeline, Shader, 0, [&] { return Inner.pipelineOf(Shader); });
}

Binding TranscribedLinks::bindingOf(Node Resource) const {
  return Resource ? transcribe(Topic::Binding, Resource.unit(), Resource.id(),
                               [&] { return Inner.bindingOf(Resource); })
                  : Binding();
}

std::vector<Node> TranscribedLinks::hostValuesOf(Node Uniform) const {
  return Uniform ? transcribe(Topic::HostValues, Uniform.unit(), Uniform.id(),
                              [&] { return Inner.hostValuesOf(Uniform); })
                 : std::vector<Node>();
}

Space TranscribedLinks::spaceOf(Node Place) const {
  return Place ? transcribe(Topic::Space, Place.unit(), Place.id(), [&] { return Inner.spaceOf(Place); })
               : Space::Scene;
}

void TranscribedLinks::ask(const Transcript::Question &Again) const {
  const Unit &Code = Own.units()[Again.UnitIndex];
  const Node Subject(&Code, Again.NodeId);
  switch (Again.About) {
  case Topic::Pipeline:
    return void(pipelineOf(Code));
  case Topic::Binding:
    return void(bindingOf(Subject));
  case Topic::HostValues:
    return void(hostValuesOf(Subject));
  case Topic::Space:
    return void(spaceOf(Subject));
  }
}

Transcript TranscribedLinks::transcript() const {
  Transcript Kept{Answers, Inner.knownBindings()};
  Kept.Read.add(Log);
  return Kept;
}

} // namespace revz
