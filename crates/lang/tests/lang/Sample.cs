global using System;
using static System.Math;
using Lines = System.Collections.Generic.List<Shop.Line>;
[assembly: Visible("Tests")]

namespace Shop.Orders;

public delegate void Handler(object sender);

/// <summary>An order.</summary>
[Entity(Name = "orders")]
#if PUBLIC
public
#else
internal
#endif
partial class Order<T>(long id) : Base(id), IPriced where T : class, new()
{
    private const int Limit = 10, Spare = 2;
    public event Handler Changed;
    public int Count { get; private set; } = 1;
    public bool IsEmpty => Count == 0;
    protected internal string? Label { get { return label; } set => label = value?.Trim().Length > 0 ? value : null; }
    public T this[int at] => items[at];

    static Order() { Load(); }
    public Order(ref int count, string name = "x", params string[] notes) : this(count) { }
    ~Order() { }
    public static Order<T> operator +(Order<T> a, Order<T> b) => a;
    public static implicit operator long(Order<T> order) => order.id;

    #region Totals
#if FAST
    int Speed() => 2;
#elif SLOW
    int Speed() => 0;
#else
    int Speed() => 1;
#endif
    #endregion

    public override async Task<long> Total<U>(List<U> items)
    {
        using var log = new Log { Level = 2 };
        for (int i = 0; i < items.Count; i++) { if (i is not 3) continue; else break; }
        foreach (var item in items) while (item is Line line && !line.Open) sum--;
        do { sum <<= 1; } while (sum < 'x');
#if DEBUG
        Trace($"sum {sum,4:N2} of {this.Count}", @"a ""b""");
#else
        base.Skip();
#endif
        using (var file = Open()) lock (this) { sum ??= (long)file.Size!; }
        try { await Parse<int>(out var parsed, name: typeof(T)); }
        catch (IOException e) when (e.Code > 1) { throw; }
        catch (Error) { }
        finally { cells?[1]?.Close(); }
        switch (kind) { case Kind.A: case Gift g when g.Free: return 1; default: break; }
        var (a, b) = (new int[3], new[] { 1.5 });
        var query = from line in lines where line.Open select new { line.Name, Size = 1 };
        int Twice(int x) => x * 2;
        Run(x => x as Line ?? throw new Failure(), (int y) => { }, point with { X = 1 }, [1, ..rest]);
        return shape switch { Circle { Radius: > 1 } c => c.Size, null => default(long), _ => 2 };
    }

    enum State : byte { Open = 1, Done }

    interface IPriced { long Price(); }

    readonly record struct Line(string Name);
}

static class Lines
{
    extension<T>(List<T> items) where T : class
    {
        public bool IsBare => items.Count == 0;
        public T Second(int skipped) => items[skipped + 1];
        public static List<T> None() => [];
    }
}
