// What host code and shaders establish about each other, on small projects that are parsed for real.
#include "lib/project/Project.h"
#include "rules/Rules.h"
#include "tests/support/Sandbox.h"

#include <gtest/gtest.h>
#include <llvm/ADT/STLExtras.h>

using namespace revz;

namespace {

/// Names units and declarations by their file, and gives the answers as text.
struct View {
  Analysis &Run;

  const Unit &unit(std::string_view Path) const {
    return *llvm::find_if(Run.Code.units(), [&](const Unit &Code) { return Code.path() == Path; });
  }
  Node variable(std::string_view Path, std::string_view Name) const {
    return *llvm::find_if(unit(Path).named(Name), [](Node Found) { return Found.is(Op::Var); });
  }
  std::string pipelineOf(std::string_view Path) const {
    std::string Paths;
    for (const Unit *Other : Run.Linked.pipelineOf(unit(Path)))
      Paths += Other->path();
    return Paths;
  }
  std::string boundTo(std::string_view Path, std::string_view Name) const {
    const Binding Found = Run.Linked.bindingOf(variable(Path, Name));
    if (Found.HoldsDepth != Answer::Yes)
      return Found.HoldsDepth == Answer::No ? "other" : "unknown";
    return Found.DepthSpace == Space::Shadow ? "shadow" : "depth";
  }
  std::string valuesOf(std::string_view Path, std::string_view Name) const {
    std::string Texts;
    for (const Node Value : Run.Linked.hostValuesOf(variable(Path, Name)))
      Texts += Run.Files.text(Value.span());
    return Texts;
  }
};

void inspect(const test::FileMap &Files, const std::function<void(const View &)> &Check) {
  const test::Sandbox Folder(Files);
  Project({.WorkingDirectory = Folder.root(), .UseCache = false})
      .inspect(Command::Migrate, [&](Analysis &Run) { Check({Run}); });
}

const std::string Vertex = "#version 450\nvoid main() { gl_Position = vec4(0.0); }\n";

/// A fragment shader with these declarations, which outputs Colour.
std::string fragment(const std::string &Declarations, const std::string &Colour,
                     const char *Version = "450") {
  return "#version " + std::string(Version) + "\n" + Declarations +
         "\nlayout(location = 0) out vec4 colour;\nvoid main() { colour = " + Colour + "; }\n";
}

const std::string GlKit = R"(
  struct Shader {
    Shader(const char *vertex, const char *fragment);
    void use() { glUseProgram(id); }
    void set(const char *name, int value) { glUniform1i(glGetUniformLocation(id, name), value); }
    unsigned id;
  };
  inline void bindAt(int unit, unsigned texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
  })";

} // namespace

TEST(Links, SplitsARepositoryIntoPrograms) {
  inspect(
      {{"base/app.h", "struct App { void run(); };"},
       {"base/loop.cpp", "#include \"app.h\"\nvoid App::run() {}"},
       {"gl/main.cpp", "#include \"../base/app.h\"\nint main() { gladLoadGL(); glEnable(GL_DEPTH_TEST); }"},
       {"flat/main.cpp", "int main() { glewInit(); glDisable(GL_DEPTH_TEST); }"},
       {"vk/sample.cpp", "#include \"../base/app.h\"\nstruct Sample : App { void f() { "
                         "vkCmdDraw(load(\"sky.vert.spv\")); } };"},
       {"shaders/sky.vert", Vertex}},
      [](const View &In) {
        const Links &Linked = In.Run.Linked;
        EXPECT_EQ(Linked.programsOf(In.unit("base/loop.cpp")).size(), 2U);
        EXPECT_FALSE(Linked.inOneProgram(In.unit("gl/main.cpp"), In.unit("shaders/sky.vert")));
        EXPECT_EQ(Linked.clipRangeOf(In.unit("gl/main.cpp")), ClipRange::MinusOneToOne);
        EXPECT_EQ(Linked.clipRangeOf(In.unit("shaders/sky.vert")), ClipRange::ZeroToOne);
        EXPECT_EQ(Linked.usesDepth(In.unit("gl/main.cpp")), Answer::Yes);
        EXPECT_EQ(Linked.usesDepth(In.unit("flat/main.cpp")), Answer::No);
        EXPECT_EQ(Linked.usesDepth(In.unit("vk/sample.cpp")), Answer::Unknown);
      });
}

TEST(Links, TakesALoneShadersRangeFromItsDialect) {
  inspect({{"old.frag", fragment("uniform vec4 tint;", "tint", "330")},
           {"new.frag", fragment("layout(push_constant) uniform P { vec4 tint; };", "tint")}},
          [](const View &In) {
            EXPECT_EQ(In.Run.Linked.clipRangeOf(In.unit("old.frag")), ClipRange::MinusOneToOne);
            EXPECT_EQ(In.Run.Linked.clipRangeOf(In.unit("new.frag")), ClipRange::ZeroToOne);
          });
}

TEST(Links, GroupsShadersIntoPipelines) {
  const std::string Plain = fragment("", "vec4(1.0)");
  inspect({{"main.cpp", R"(void a() { Shader s("quad.vert", "blur.frag"); }
                           void b() { load("mesh.vert.spv"); load("lit.frag.spv"); load("wire.frag.spv"); })"},
           {"quad.vert", Vertex},
           {"blur.frag", Plain},
           {"mesh.vert", Vertex},
           {"lit.frag", Plain},
           {"wire.frag", Plain},
           {"sky_vs.vert", Vertex},
           {"sky_fs.frag", Plain}},
          [](const View &In) {
            EXPECT_EQ(In.pipelineOf("quad.vert"), "blur.frag");
            EXPECT_EQ(In.pipelineOf("mesh.vert"), "lit.fragwire.frag");
            EXPECT_EQ(In.pipelineOf("wire.frag"), "mesh.vert");
            EXPECT_EQ(In.pipelineOf("sky_fs.frag"), "sky_vs.vert");
          });
}

TEST(Links, FollowsOpenGlBindingsInStatementOrder) {
  const std::string Reader = fragment("uniform sampler2D depthMap;", "texture(depthMap, vec2(0.0))", "330");
  inspect({{"kit.h", GlKit},
           {"main.cpp", R"(#include "kit.h"
              int main() {
                Shader bricks("quad.vert", "bricks.frag"), fog("quad.vert", "fog.frag");
                unsigned heights = loadTexture("heights.png"), stored;
                glBindTexture(GL_TEXTURE_2D, stored);
                glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 64, 64, 0, GL_DEPTH_COMPONENT, GL_FLOAT, 0);
                bricks.set("depthMap", 1);
                fog.set("depthMap", 2);
                bindAt(1, heights);
                bindAt(2, stored);
                bricks.use();
                glDrawArrays(GL_TRIANGLES, 0, 6);
                fog.use();
                glDrawArrays(GL_TRIANGLES, 0, 6);
              })"},
           {"quad.vert", Vertex},
           {"bricks.frag", Reader},
           {"fog.frag", Reader}},
          [](const View &In) {
            EXPECT_EQ(In.boundTo("bricks.frag", "depthMap"), "other");
            EXPECT_EQ(In.boundTo("fog.frag", "depthMap"), "depth");
            EXPECT_EQ(In.valuesOf("fog.frag", "depthMap"), "2");
          });
}

TEST(Links, FollowsVulkanDescriptorWrites) {
  inspect({{"pass.cpp", R"(
              struct Target { VkImageView view; };
              void createTarget(VkFormat format, Target *target);
              struct Pass {
                Target first, second;
                void build() {
                  createTarget(VK_FORMAT_R8G8B8A8_UNORM, &first);
                  createTarget(VK_FORMAT_D32_SFLOAT, &second);
                  load("pass.frag.spv");
                  VkDescriptorImageInfo a = {sampler, first.view}, b{};
                  b.imageView = second.view;
                  update(describe(set, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 0, &a));
                  VkWriteDescriptorSet write{};
                  write.dstBinding = 1;
                  write.pImageInfo = &b;
                }
              };)"},
           {"pass.frag",
            fragment("layout(binding = 0) uniform sampler2D a; layout(binding = 1) uniform sampler2D b;"
                     "layout(binding = 2) uniform sampler2D c;",
                     "texture(a, vec2(0.0)) + texture(b, vec2(0.0)) + texture(c, vec2(0.0))")}},
          [](const View &In) {
            EXPECT_EQ(In.boundTo("pass.frag", "a"), "other");
            EXPECT_EQ(In.boundTo("pass.frag", "b"), "depth");
            EXPECT_EQ(In.boundTo("pass.frag", "c"), "unknown");
          });
}

TEST(Links, FollowsDirect3DRegistersAndNames) {
  inspect({{"pass.cpp", R"(
              ID3D11Texture2D *texture; ID3D11ShaderResourceView *view; Texture shadowTarget(Format::D16);
              void make(ID3D11Device *device) {
                D3D11_TEXTURE2D_DESC desc = {};
                desc.BindFlags = D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_SHADER_RESOURCE;
                device->CreateTexture2D(&desc, nullptr, &texture);
                device->CreateShaderResourceView(texture, nullptr, &view);
              }
              void draw(ID3D11DeviceContext *context, Material &material) {
                compile(L"pass.hlsl");
                ID3D11ShaderResourceView *views[] = {nullptr, view};
                context->PSSetShaderResources(2, 2, views);
                material.set("Occluders", shadowTarget);
              })"},
           {"pass.hlsl", "Texture2D Input : register(t3); Texture2D Occluders;\n"
                         "float4 PSMain() : SV_Target { return Input.Load(0) + Occluders.Load(0); }"}},
          [](const View &In) {
            EXPECT_EQ(In.boundTo("pass.hlsl", "Input"), "depth");
            EXPECT_EQ(In.boundTo("pass.hlsl", "Occluders"), "shadow");
          });
}

TEST(Links, MatchesBlocksToStructsByLayout) {
  inspect(
      {{"frame.cpp", R"(
              struct Tint { glm::vec4 colour; float a, b; };
              struct Frame { glm::mat4 matrix; float first, second; };
              void fill(Frame &frame, Tint &tint) { frame.first = 0.25f; frame.second = 90.0f; tint.b = 2.0f; })"},
       {"fog.frag", fragment("layout(binding = 0) uniform Camera { mat4 lens; float zNear; float zFar; };",
                             "lens[0] * zNear * zFar")}},
      [](const View &In) { EXPECT_EQ(In.valuesOf("fog.frag", "zFar"), "90.0f"); });
}
