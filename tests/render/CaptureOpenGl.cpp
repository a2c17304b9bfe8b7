// Preloaded into a GLFW program, saves one frame and its depth buffers. Needs no more than OpenGL 3.3.
#include "tests/render/Frame.h"
#include "tests/render/Interpose.h"

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <stdexcept>

#define GL(Function) reinterpret_cast<decltype(&Function)>(glfwGetProcAddress(#Function))

using namespace revz;

/// OpenGL cannot list its objects, so the names below this are tried.
constexpr GLuint NameLimit = 64;

template <typename Getter, typename... Keys> static unsigned query(Getter Get, Keys... Key) {
  GLint Value = 0;
  Get(Key..., &Value);
  return Value;
}

static void requireNoError(const std::string &When) {
  if (const GLenum Error = GL(glGetError)())
    throw std::runtime_error("OpenGL error " + std::to_string(Error) + " " + When);
}

static DepthBuffer readDepth(unsigned Width, unsigned Height, unsigned Bits) {
  DepthBuffer Depth{Width, Height, Bits, std::vector<float>(size_t{Width} * Height)};
  GL(glReadPixels)(0, 0, Width, Height, GL_DEPTH_COMPONENT, GL_FLOAT, Depth.Values.data());
  return Depth;
}

static void readWindow(GLFWwindow *Window, Frame &Into) {
  int Width = 0, Height = 0;
  glfwGetFramebufferSize(Window, &Width, &Height);
  Into.Width = Width;
  Into.Height = Height;
  Into.Rgb.resize(size_t{3} * Width * Height);
  GL(glBindFramebuffer)(GL_READ_FRAMEBUFFER, 0);
  for (int Row = 0; Row < Height; ++Row)
    GL(glReadPixels)(0, Height - 1 - Row, Width, 1, GL_RGB, GL_UNSIGNED_BYTE, &Into.Rgb[3 * Width * Row]);
  const unsigned Bits = query(GL(glGetFramebufferAttachmentParameteriv), GL_READ_FRAMEBUFFER, GL_DEPTH,
                              GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
  Into.Depths["window"] = readDepth(Width, Height, Bits);
}

static void readTexture(GLuint Name, Frame &Into) {
  GL(glBindTexture)(GL_TEXTURE_2D, Name);
  const auto Get = [](GLenum Key) { return query(GL(glGetTexLevelParameteriv), GL_TEXTURE_2D, 0, Key); };
  if (!Get(GL_TEXTURE_DEPTH_SIZE))
    return;
  GL(glFramebufferTexture)(GL_READ_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, Name, 0);
  Into.Depths["texture" + std::to_string(Name)] =
      readDepth(Get(GL_TEXTURE_WIDTH), Get(GL_TEXTURE_HEIGHT), Get(GL_TEXTURE_DEPTH_SIZE));
}

static void readRenderbuffer(GLuint Name, Frame &Into) {
  GL(glBindRenderbuffer)(GL_RENDERBUFFER, Name);
  const auto Get = [](GLenum Key) { return query(GL(glGetRenderbufferParameteriv), GL_RENDERBUFFER, Key); };
  if (!Get(GL_RENDERBUFFER_DEPTH_SIZE))
    return;
  GL(glFramebufferRenderbuffer)(GL_READ_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, Name);
  Into.Depths["renderbuffer" + std::to_string(Name)] =
      readDepth(Get(GL_RENDERBUFFER_WIDTH), Get(GL_RENDERBUFFER_HEIGHT), Get(GL_RENDERBUFFER_DEPTH_SIZE));
}

static void readOffScreen(Frame &Into) {
  GLuint Reader = 0;
  GL(glGenFramebuffers)(1, &Reader);
  GL(glBindFramebuffer)(GL_FRAMEBUFFER, Reader);
  GL(glDrawBuffer)(GL_NONE);
  GL(glReadBuffer)(GL_NONE);
  for (GLuint Name = 1; Name < NameLimit; ++Name) {
    if (GL(glIsTexture)(Name))
      readTexture(Name, Into);
    if (GL(glIsRenderbuffer)(Name))
      readRenderbuffer(Name, Into);
  }
}

void glfwSwapBuffers(GLFWwindow *Window) {
  if (!isFrameToCapture())
    return REPLACED(glfwSwapBuffers)(Window);
  requireNoError("in the program");
  Frame Captured;
  Captured.ClipZeroToOne = query(GL(glGetIntegerv), GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE;
  readWindow(Window, Captured);
  readOffScreen(Captured);
  requireNoError("in the capture");
  saveAndExit(Captured);
}
