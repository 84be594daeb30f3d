using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text;

// Prints a line for each class that it is given: its name, and its outcome for each input.
static class Program
{
    // Fewer than on the JVM, since exceptions are slow here.
    const int Rounds = 150;
    static Random random;

    static void Main(string[] names)
    {
        foreach (var name in names)
        {
            var line = new StringBuilder(name);
            random = new Random(1);
            for (var round = 0; round < Rounds; round++)
            {
                Out.Reset(round);
                line.Append(' ').Append(Outcome(Type.GetType(name), Inputs()));
            }
            Console.WriteLine(line);
        }
    }

    static string Outcome(Type type, object[] inputs)
    {
        object host = null;
        Attempt(() => host = Activator.CreateInstance(type));
        if (host == null) return "fails";
        Attempt(() => Out.Put(type.GetMethod("run").Invoke(host, BindingFlags.DoNotWrapExceptions, null, inputs, null)));
        Attempt(() => Out.Pending.ToList().ForEach(work => work()));
        foreach (var input in inputs) Out.Put(input);
        foreach (var field in new[] { "count", "note" })
            Attempt(() => Out.Put(type.GetField(field, BindingFlags.Instance | BindingFlags.NonPublic).GetValue(host)));
        var log = Out.Log.ToString();
        // A string's own hash differs from one process to the next.
        var hash = log.Aggregate(0, (sum, letter) => 31 * sum + letter);
        return Out.Failed ? "fails" : hash + (log.Contains('!') ? "!" : "");
    }

    static void Attempt(Action work)
    {
        try { work(); }
        catch (Exception error) { Out.Caught(error); }
    }

    // In the order of `PARAMETERS`, in generate.py. Now and then two are one object.
    static object[] Inputs()
    {
        var cell = NewCell();
        return
        [
            Number(), Number(), Any(true, false), Any(0, 0.5, 1, double.NaN), Any(0L, 1L, 1L << 40),
            OrNull(Any<int?>(0, 1, 1000)), OrNull(Any<int?>(0, 1, 1000)), Text(), Text(),
            cell != null && random.Next(4) == 0 ? cell.Items : OrNull(Any<List<int>>([], [1], [1, 2, 0])),
            OrNull(Any<int[]>([], [1], [2, 0, 1])),
            cell, random.Next(3) == 0 ? cell : NewCell(), Any<object>(null, "a", 1, 1L),
            Any('a', '\0'), OrNull(new StringBuilder("b")),
            OrNull(Any(new Dictionary<string, int>(), new() { ["a"] = 1, [""] = 0 })), new Point { X = random.Next(2) },
        ];
    }

    static int Number() => Any(0, 0, 1, 1, 2, -1, int.MaxValue);
    static string Text() => OrNull(Any("", "a", "1", new string('a', 1), " 0"));
    static Cell NewCell() => OrNull(new Cell(random.Next(3)) { Limit = OrNull<int?>(1), Next = OrNull(new Cell(1)) });
    static T Any<T>(params T[] all) => all[random.Next(all.Length)];
    static T OrNull<T>(T value) => random.Next(6) == 0 ? default : value;
}
