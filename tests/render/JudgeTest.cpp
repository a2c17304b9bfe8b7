#include "tests/render/Judge.h"

#include <gtest/gtest.h>

#include <cmath>

using namespace revz;

static Frame frameWith(float SceneDepth, float ShadowDepth) {
  return {.Width = 2,
          .Height = 1,
          .Rgb = {0, 0, 0, 90, 120, 30},
          .ClipZeroToOne = true,
          .Depths = {{"scene", {2, 1, 24, {SceneDepth, SceneDepth}}}, {"shadow", {1, 1, 24, {ShadowDepth}}}}};
}

TEST(Judge, WantsEveryDepthMirrored) {
  const Frame Before = frameWith(0.9F, 0.7F);
  EXPECT_EQ(faultsOfMigration(Before, frameWith(0.1F, 0.3F)), "");
  EXPECT_EQ(faultsOfMigration(Before, frameWith(0.1F, 0.7F)), "shadow: 1 depths are not 1 - d\n");
  EXPECT_EQ(faultsOfMigration(Before, frameWith(NAN, 0.3F)), "scene: 2 depths are not 1 - d\n");
}

TEST(Judge, WantsKeptShadowsUnchanged) {
  const Frame Before = frameWith(0.9F, 0.7F);
  EXPECT_EQ(faultsOfMigration(Before, frameWith(0.1F, 0.7F), Shadows::Kept), "");
  EXPECT_EQ(faultsOfMigration(Before, frameWith(0.1F, 0.3F), Shadows::Kept), "shadow: 1 depths are not d\n");
}

TEST(Judge, WantsTheSamePictureAndClipControl) {
  Frame After = frameWith(0.1F, 0.3F);
  After.Rgb.back() += 3;
  After.ClipZeroToOne = false;
  EXPECT_EQ(faultsOfMigration(frameWith(0.9F, 0.7F), After),
            "clip z does not run from 0 to 1\npicture: 1 pixels changed\n");
}

TEST(Judge, RefusesFramesThatShowNothing) {
  Frame Blank = frameWith(0, 0);
  Blank.Rgb.assign(6, 0);
  EXPECT_EQ(faultsOfMigration(Blank, Blank), "picture: it was blank before\nno depth buffer was written\n");
}
