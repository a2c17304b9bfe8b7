// A small Vulkan renderer in both conventions, for the tests of the commands.
#pragma once

#include "tests/support/Sandbox.h"

namespace revz::test {

inline std::string repeat(std::string_view Part, size_t Times) {
  std::string Text;
  while (Times--)
    Text += Part;
  return Text;
}

inline std::string pipelineWith(const std::string &Compare, const std::string &Function = "describe") {
  return "void " + Function + "(VkPipelineDepthStencilStateCreateInfo &state) {\n" +
         "  state.depthTestEnable = VK_TRUE;\n"
         "  state.depthCompareOp = VK_COMPARE_OP_" +
         Compare + ";\n}\n";
}

inline FileMap renderer(bool Reversed) {
  return {{"src/camera.cpp", std::string("#define GLM_FORCE_DEPTH_ZERO_TO_ONE\n"
                                         "#include <glm/gtc/matrix_transform.hpp>\n"
                                         "glm::mat4 projection(float aspect) {\n"
                                         "  return glm::perspective(1.0f, aspect, ") +
                                 (Reversed ? "100.0f, 0.1f" : "0.1f, 100.0f") + ");\n}\n"},
          {"src/clear.cpp", std::string("void begin(VkClearValue &value) {\n  value.depthStencil = {") +
                                (Reversed ? "0.0f" : "1.0f") + ", 0};\n}\n"},
          {"src/pipeline.cpp", pipelineWith(Reversed ? "GREATER" : "LESS")}};
}

inline FileMap forwardRenderer() { return renderer(false); }

/// What migrating the forward renderer gives.
inline FileMap reversedRenderer() {
  FileMap Files = renderer(true);
  Files[".revz.toml"] = "version = 1\n\n[depth]\nscene = \"reversed\"\nshadow = \"reversed\"\n";
  return Files;
}

/// The reversed renderer, with one test that is still forward.
inline FileMap faultyRenderer(const std::string &Path = "src/decals.cpp") {
  FileMap Files = reversedRenderer();
  Files[Path] = pipelineWith("LESS", "describeDecals");
  return Files;
}

} // namespace revz::test
