using System;
using System.Collections.Generic;
using System.Text;

// What the programs call for an effect. unfactor is not shown this file.
static class Out
{
    public static readonly StringBuilder Log = new();
    public static readonly List<Action> Pending = [];
    public static bool Failed;
    static int calls;

    public static void Reset(int round)
    {
        Log.Clear();
        Pending.Clear();
        (calls, Failed) = (round % 2, false);
    }

    public static void Put(object value) => Log.Append(value switch
    {
        null => "null",
        IEnumerable<int> all => string.Join(",", all),
        Dictionary<string, int> map => string.Join(",", map),
        Cell cell => $"{cell}{cell.Next}{cell.Limit}{cell.At}",
        _ => value.GetType().Name + value,
    });

    public static int Next()
    {
        Log.Append("n");
        return calls++;
    }

    public static bool Flip() => Next() % 2 == 0 && calls < 30;

    public static void Check(int value)
    {
        Log.Append("c");
        if (value == 1) throw new Stop();
    }

    public static void Poke(Cell cell)
    {
        Log.Append("p");
        if (cell == null) return;
        cell.N += 3;
        cell.Items.Add(4);
        cell.Limit = null;
    }

    public static void Later(Action work)
    {
        Log.Append("L");
        if (Pending.Count < 9) Pending.Add(work);
    }

    public static void Twice(Action work)
    {
        work();
        Log.Append("T");
        work();
    }

    public static void Caught(Exception error)
    {
        Log.Append("!");
        Failed |= error is not Stop;
    }
}

class Stop : Exception { }

class Door : IDisposable
{
    public Door() => Out.Put("open");
    public void Dispose() => Out.Put("close");
}
