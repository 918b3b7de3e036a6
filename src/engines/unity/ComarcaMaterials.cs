// The level's shared materials. Stock shaders ignore vertex colours, so there is a material for
// each picture and rounded colour.
using System;
using System.Collections.Generic;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace ComarcaImport
{
    class Materials
    {
        const float MattSmoothness = 0.1f, GlossySmoothness = 0.9f;
        static readonly Color WaterColour = new Color(0.11f, 0.29f, 0.36f, 0.8f);  // sRGB

        readonly Export export;
        readonly Dictionary<string, Material> byPath = new Dictionary<string, Material>();
        readonly Dictionary<string, Texture2D> cutOuts = new Dictionary<string, Texture2D>();

        public Materials(Export export)
        {
            this.export = export;
        }

        public Material Building(string finish, Color32 colour)
        {
            var file = export.ArtFolder + "textures/finish_" + finish + ".png";
            float smoothness = finish == "glass" ? GlossySmoothness : MattSmoothness;
            return Get(PathOf(finish, colour), material =>
            {
                var picture = File.Exists(file) ? Assets.Picture(file) : null;
                Pipeline.SetUp(material, picture, colour, smoothness, Opacity.Solid);
            });
        }

        /// The `texture` is named as in kit.json.
        public Material Plant(string texture, Color32 colour) => CutOut(
            PathOf(Path.GetFileNameWithoutExtension(texture), colour), export.ArtFolder + texture,
            colour);

        public Material Sprite(string stem) => CutOut(stem + ".mat", stem + ".png", Color.white);

        public Material Water() => Get(export.BuiltArtFolder + "Materials/water.mat", material =>
            Pipeline.SetUp(material, null, WaterColour, GlossySmoothness, Opacity.Clear));

        public Material Waterfall(Color32 colour) => Get(PathOf("waterfall", colour), material =>
        {
            Color veil = colour;
            veil.a = WaterColour.a;
            Pipeline.SetUp(material, null, veil, MattSmoothness, Opacity.Clear);
        });

        Material CutOut(string path, string file, Color colour)
        {
            if (!cutOuts.ContainsKey(file)) cutOuts[file] = Assets.CutOutPicture(file);
            return Get(path, material =>
                Pipeline.SetUp(material, cutOuts[file], colour, MattSmoothness, Opacity.CutOut));
        }

        string PathOf(string picture, Color32 colour) =>
            $"{export.BuiltArtFolder}Materials/{picture}_{colour.r:x2}{colour.g:x2}{colour.b:x2}.mat";

        // The path decides the look, so an earlier material is still right and the user's changes
        // to it can stay.
        Material Get(string path, Action<Material> setUp)
        {
            Material material;
            if (byPath.TryGetValue(path, out material)) return material;
            material = AssetDatabase.LoadAssetAtPath<Material>(path);
            if (material == null || Pipeline.IsForAnother(material))
                material = Assets.Write(path, () => new Material(Pipeline.Lit), setUp);
            return byPath[path] = material;
        }
    }
}
