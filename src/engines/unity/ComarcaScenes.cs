// Gives a tile a scene of its own, and lists that with the ComarcaStreamer of the open scene.
using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace ComarcaImport
{
    static class Scenes
    {
        const int DistantCells = 128;

        /// Calls `build` while the tile's scene is the active one.
        public static void BuildStreamed(Export export, Func<TerrainData> build)
        {
            var home = SceneManager.GetActiveScene();
            if (string.IsNullOrEmpty(home.path)) throw new IOException("Save the scene first.");
            var path = export.Folder + Path.GetFileName(export.Folder.TrimEnd('/')) + ".unity";
            var scene = File.Exists(path)
                ? EditorSceneManager.OpenScene(path, OpenSceneMode.Additive)
                : EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Additive);
            SceneManager.SetActiveScene(scene);
            var full = build();
            var distant = DistantCopy(export, full);
            CopyWeights(full, distant);
            EditorSceneManager.SaveScene(scene, path);
            SceneManager.SetActiveScene(home);
            EditorSceneManager.CloseScene(scene, true);

            if (EditorBuildSettings.scenes.All(item => item.path != path))
            {
                EditorBuildSettings.scenes = EditorBuildSettings.scenes
                    .Concat(new[] { new EditorBuildSettingsScene(path, true) }).ToArray();
            }
            List(home, path, distant).transform.position = export.Manifest.position;
            EditorSceneManager.MarkSceneDirty(home);
        }

        static TerrainData DistantCopy(Export export, TerrainData full) =>
            Assets.Write(export.BuiltFolder + "Distant.asset", () => new TerrainData(), data =>
            {
                var heights = new float[DistantCells + 1, DistantCells + 1];
                for (int row = 0; row <= DistantCells; row++)
                for (int column = 0; column <= DistantCells; column++)
                {
                    heights[row, column] = full.GetInterpolatedHeight(
                        (float)column / DistantCells, (float)row / DistantCells) / full.size.y;
                }
                data.heightmapResolution = DistantCells + 1;
                data.size = full.size;
                data.SetHeights(0, 0, heights);
            });

        /// Weights are set once the data is an asset, or Unity would not save them.
        static void CopyWeights(TerrainData full, TerrainData distant)
        {
            int side = full.alphamapResolution, layers = full.terrainLayers.Length;
            var all = full.GetAlphamaps(0, 0, side, side);
            var weights = new float[DistantCells, DistantCells, layers];
            for (int row = 0; row < DistantCells; row++)
            for (int column = 0; column < DistantCells; column++)
            for (int layer = 0; layer < layers; layer++)
            {
                weights[row, column, layer] =
                    all[row * side / DistantCells, column * side / DistantCells, layer];
            }
            distant.terrainLayers = full.terrainLayers;
            distant.alphamapResolution = DistantCells;
            distant.SetAlphamaps(0, 0, weights);
        }

        /// Returns the Terrain that stands for the scene at `path` while that is not loaded.
        static Terrain List(Scene home, string path, TerrainData distant)
        {
            var streamer = home.GetRootGameObjects()
                .SelectMany(root => root.GetComponentsInChildren<ComarcaStreamer>(true))
                .FirstOrDefault();
            if (streamer == null) streamer = new GameObject("Comarca").AddComponent<ComarcaStreamer>();
            var tile = streamer.tiles.FirstOrDefault(item => item.scene == path);
            if (tile == null) streamer.tiles.Add(tile = new ComarcaStreamer.Tile { scene = path });
            if (tile.distant == null)
            {
                tile.distant = Terrain.CreateTerrainGameObject(distant).GetComponent<Terrain>();
                tile.distant.name = Path.GetFileNameWithoutExtension(path);
                tile.distant.transform.SetParent(streamer.transform, false);
            }
            EditorUtility.SetDirty(streamer);
            return tile.distant;
        }
    }
}
