// Evergine's render layers, pass tags and C#.
#include "rules/engines/EvergineAssets.h"
#include "tests/fuzz/Fuzzing.h"

void revz::test::fuzz(const std::string &Input) {
  const SourceFile File("asset", Input);
  std::vector<Gap> Gaps;
  std::vector<SiteGroup> Groups = sitesOfEffect(File);
  Groups.push_back(sitesOfRenderLayer(File, Gaps));
  Groups.push_back(sitesOfScript(File));
  for (const SiteGroup &Group : Groups)
    for (const Site &Found : Group)
      require(Found.Where.Begin < Found.Where.End && Found.Where.End <= File.text().size(),
              "a site lies in its file");
}
