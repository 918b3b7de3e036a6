// Sets up the stock lit shader of the built-in pipeline, URP or HDRP, without naming a package's
// types, so that it compiles in any project.
using System;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace ComarcaImport
{
    enum Opacity { Solid, CutOut, Clear }

    static class Pipeline
    {
        const string BuiltInLit = "Standard", UrpLit = "Universal Render Pipeline/Lit";
        const string HdrpLit = "HDRP/Lit", MissingShader = "Hidden/InternalErrorShader";
        const float StandardCutOutMode = 1, StandardTransparentMode = 3;

        public static Shader Lit
        {
            get
            {
                var pipeline = GraphicsSettings.currentRenderPipeline;
                return pipeline != null ? pipeline.defaultShader : Shader.Find(BuiltInLit);
            }
        }

        public static bool IsHdrp => Lit.name == HdrpLit;

        /// Whether the project has changed its pipeline since the material was made.
        public static bool IsForAnother(Material material) =>
            material.shader != Lit &&
            new[] { BuiltInLit, UrpLit, HdrpLit, MissingShader }.Contains(material.shader.name);

        /// The colour is in sRGB.
        public static void SetUp(Material material, Texture2D picture, Color colour,
                                 float smoothness, Opacity opacity)
        {
            material.shader = Lit;
            material.mainTexture = picture;
            material.color = colour;
            material.enableInstancing = true;
            Set(material, smoothness, "_Glossiness", "_Smoothness");
            if (opacity == Opacity.CutOut) CutOut(material);
            if (opacity == Opacity.Clear) MakeClear(material);
            Validate(material);
        }

        static void CutOut(Material material)
        {
            Set(material, StandardCutOutMode, "_Mode");
            Set(material, 1, "_AlphaClip", "_AlphaCutoffEnable");
            Set(material, Assets.Cutoff, "_Cutoff", "_AlphaCutoff");
            material.EnableKeyword("_ALPHATEST_ON");
            material.renderQueue = (int)RenderQueue.AlphaTest;
        }

        static void MakeClear(Material material)
        {
            Set(material, StandardTransparentMode, "_Mode");
            Set(material, 1, "_Surface", "_SurfaceType");
            material.renderQueue = (int)RenderQueue.Transparent;
        }

        // The pipelines have different names for one setting.
        static void Set(Material material, float value, params string[] names)
        {
            foreach (var name in names)
                if (material.HasProperty(name)) material.SetFloat(name, value);
        }

        // The shader's inspector derives the keywords, blending, passes and stencil bits from the
        // settings. They differ between versions, so it is asked to do that here.
        static void Validate(Material material)
        {
            var name = ShaderUtil.GetCurrentCustomEditor(material.shader);
            var inspector = TypeCache.GetTypesDerivedFrom<ShaderGUI>().FirstOrDefault(
                type => type.FullName == name || type.FullName == "UnityEditor." + name);
            if (inspector != null)
                ((ShaderGUI)Activator.CreateInstance(inspector)).ValidateMaterial(material);
        }
    }
}
