using System.IO;
using System.Threading;

// A disk that hangs until it is released.
sealed class GatedWriter : StringWriter
{
    public readonly ManualResetEvent released = new ManualResetEvent(false);

    public override void Write(string text)
    {
        released.WaitOne();
        base.Write(text);
    }
}
